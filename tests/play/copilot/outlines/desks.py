"""A small world with a story, and short ways to write and read its outlines and mysteries."""

from tests.worlds import World, character, faction, item, location, relate

STEP = "name status reason claimId reviewId"
OUTLINE = f"""id title revision yaml conflict incident complications problems {{ kind message grounds {{ text }} }}
    grounds {{ text }} protagonists {{ name }} antagonists {{ name fate }} supporting {{ name }} places {{ name }}
    milestones {{ {STEP} isReached description }} endings {{ {STEP} }}"""
MYSTERY = """id revision yaml isSolvable problems { message } investigators { character { name } found { name } }
    suspects { entity { name } evidenceFor { clue { name } } } clues { name text status reason claimId }
    conclusions { short ways { clue { name } holder { name } } suggestions { text grounds { text } } }"""


class Desk(World):
    @classmethod
    def laid(cls, world):
        desk = cls(world.store, world.id)
        desk.write(
            *(location("Mill"), location("Harbour"), faction("Guild"), character("Ada", parent="Harbour")),
            *map(character, ("Bo", "Vane", "Cook", "Groom", "Clerk")),
            item("Ledger", parent="Mill"),
            relate("Ada", "ENEMY_OF", "Vane"),
            relate("Bo", "FRIEND_OF", "Cook"),
            relate("Clerk", "WORKS_FOR", "Vane"),
        )
        desk.mutate("storyCreate", universe=desk.id, input={"title": "Tides", "cast": ["Ada", "Bo"]})
        return desk

    def ask(self, name, fields="", /, **arguments):
        return self.mutate(name, fields, universe=self.id, story="Tides", **arguments)

    def do(self, name, fields="", /, **arguments):
        payload = self.ask(name, fields, **arguments)
        assert not payload["userErrors"], payload["userErrors"]
        return payload

    def refusal(self, name, /, **arguments):
        return self.ask(name, **arguments)["userErrors"][0]

    def through(self, name, /, **arguments):
        """Commits the review that a mutation opens."""
        assert self.commit(self.do(name, "review { id }", **arguments)["review"])["commit"]

    def _first(self, field, fields):
        return self.universe(f'story(ref: "Tides") {{ {field} {{ {fields} }} }}')["story"][field][0]

    def outline(self):
        return self._first("outlines", OUTLINE)

    def mystery(self):
        return self._first("mysteries", MYSTERY)


def statuses(parts):
    return {each["name"]: each["status"] for each in parts}


def messages(document):
    return " ".join(each["message"] for each in document["problems"])
