"""A world with stories in it, through GraphQL."""

from tests.worlds import World, character, fact, location

STORY = "id title type theme premise status visibility archivedAt sceneCount lastPlayedAt cast { name }"
SCENE = "id number title purpose summary status visibility archivedAt turnCount location { name } participants { name }"
TURN = "id position locator speaker entity { name } text author createdAt editedAt"
FIELDS = {"story": STORY, "scene": SCENE, "turn": TURN}


class Table(World):
    @classmethod
    def of(cls, world):
        return cls(world.store, world.id, world.viewer)

    def with_token(self, token):
        return Table.of(super().with_token(token))

    def lay(self):
        self.write(character("Anne"), character("Sally"), character("Tom"), location("Nursery"))
        self.story("Marbles")
        return self

    def send(self, name, fields=None, **arguments):
        """The payload of a mutation, and the noun that it begins with."""
        noun = next(each for each in FIELDS if name.startswith(each))
        return self.mutate(name, f"{noun} {{ {fields or FIELDS[noun]} }}", universe=self.id, **arguments), noun

    def do(self, name, fields=None, **arguments):
        payload, noun = self.send(name, fields, **arguments)
        assert not payload["userErrors"], payload["userErrors"]
        return payload[noun]

    def refusal(self, name, **arguments):
        payload, noun = self.send(name, "id", **arguments)
        assert payload[noun] is None
        return payload["userErrors"][0]

    def story(self, title, fields="id", **more):
        return self.do("storyCreate", fields, input={"title": title, **more})

    def scene(self, title, *present, story="Marbles", **more):
        return self.do("sceneCreate", "id", story=story, input={"title": title, "participants": list(present), **more})

    def say(self, scene, text, **more):
        return self.do("turnAppend", scene=scene, input={"text": text, **more})

    def read_story(self, fields, ref="Marbles"):
        return self.universe(f'story(ref: "{ref}") {{ {fields} }}')["story"]

    def read_scene(self, ref, fields=SCENE):
        return self.universe(f'scene(ref: "{ref}") {{ {fields} }}')["scene"]

    def titles(self, arguments="first: 50"):
        return [
            each["title"] for each in self.universe(f"stories({arguments}) {{ nodes {{ title }} }}")["stories"]["nodes"]
        ]

    def found(self, text, mode="KEYWORD"):
        hits = self.canon(
            f'search(text: "{text}", mode: {mode}, in: [TURNS]) {{ text turn {{ text }} passage {{ id }} }}'
        )
        assert all((hit["turn"], hit["passage"]) == ({"text": hit["text"]}, None) for hit in hits["search"])
        return [hit["text"] for hit in hits["search"]]


def citing(turn, quote, text="Anne moved the marble."):
    return fact("Anne", text, details={"evidence": [{"id": turn["id"], "quote": quote}]})


def names(entities):
    return [each["name"] for each in entities]
