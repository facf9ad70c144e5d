import pytest

from tests.worlds import World

PRUNING = "material days author total titles changes passages searchEntries embeddings"


class Kept(World):
    """A universe, with the moves that make material and prune it."""

    def policy(self, **ages):
        assert not self.mutate("retentionPolicyEdit", universe=self.id, input=ages)["userErrors"]

    def prune(self, dry=False):
        pruned = self.mutate("retentionRun", f"pruned {{ {PRUNING} }}", universe=self.id, dryRun=dry)["pruned"]
        return {each["material"]: each for each in pruned}

    def pruned(self):
        """The titles of what a run prunes, which must be all that its dry run foretold and no more."""
        before, foretold = self.nodes(), self.prune(dry=True)
        assert self.nodes() == before
        assert self.prune() == foretold
        return {material: sorted(each["titles"]) for material, each in foretold.items()}

    def log(self):
        return self.universe(f"retentionLog {{ nodes {{ {PRUNING} }} }}")["retentionLog"]["nodes"]

    def nodes(self):
        labels = "Review|Source|Passage|Reading|Story|Scene|SearchEntry|Embedding|Pruning"
        labels += "|Asset|Chunk|TrackerRun|TrackerWindow"
        rows = self.cypher(
            f"MATCH (n:{labels} {{universe: $universe}}) UNWIND labels(n) AS label RETURN label, count(*) AS total"
        )
        return {row["label"]: row["total"] for row in rows}

    def age(self, label, days, *properties):
        moved = ", ".join(f"n.{each} = n.{each} - duration({{days: $days}})" for each in properties)
        self.cypher(f"MATCH (n:{label} {{universe: $universe}}) SET {moved}", days=days)

    def discard(self, review):
        assert not self.mutate("reviewDiscard", review=review["id"])["userErrors"]

    def discarded(self, *changes):
        self.discard(review := self.propose(*changes))
        return review

    def bring(self, **texts):
        """Import texts as one review. Gives it, and each title's source and first passage."""
        made = self.mutate(
            "sourceImport",
            "reviews { id } sources { id title passages { nodes { id } } }",
            universe=self.id,
            files=[{"name": f"{title}.md", "text": f"# {title}\n\n{text}"} for title, text in texts.items()],
        )
        ids = {each["title"]: (each["id"], each["passages"]["nodes"][0]["id"]) for each in made["sources"]}
        return made["reviews"][0], ids

    def story(self, title, **scenes):
        """Gives the id of each scene's last turn."""
        self.mutate("storyCreate", universe=self.id, input={"title": title})
        turns = {}
        for scene, texts in scenes.items():
            self.mutate("sceneCreate", universe=self.id, story=title, input={"title": scene})
            for text in texts:
                added = self.mutate("turnAppend", "turn { id }", universe=self.id, scene=scene, input={"text": text})
                turns[scene] = added["turn"]["id"]
        return turns

    def archive(self, **what):
        (noun,) = what
        assert not self.mutate(f"{noun}Archive", universe=self.id, **what)["userErrors"]

    def find(self, text, mode="KEYWORD", **view):
        fields = f'search(text: "{text}", mode: {mode}) {{ text }}'
        return [hit["text"] for hit in self.canon(fields, **view)["search"]]


@pytest.fixture
def kept(world):
    return Kept(world.store, world.id)
