"""The secrets that are not claims: plans, sources, stories, scenes and turns."""

from tests.promises.secrets.authors import ENTITIES, HORIZON, makes
from tests.promises.secrets.opening import asset
from tests.promises.secrets.schemer import OTHERS, Schemer


class Plotter(Schemer):
    def title(self, sort):
        return self.text() if self.all(sort) else self.guess

    def _plan(self, sort, whom="involves"):
        """Secret in itself, or public but about someone hidden."""
        plan = {"title": f"{self.title(sort)} {sort}", "consequences": self.consequences()}
        if self.maybe(True, 0.3):
            return plan | {whom: ["@ash", self.one("CHARACTER")]}
        return plan | {whom: ["@birch", self.anything("CHARACTER")], "details": self.audience()}

    @makes("event")
    def scheduling(self):
        at = self.day(self.public.today + 1)
        return {"scheduleEvent": self._plan("event") | {"at": at, "every": self.maybe("week")}}

    @makes("deadline")
    def deadline(self):
        return {"setDeadline": self._plan("deadline") | {"due": self.day(self.public.today + 1)}}

    @makes("contract")
    def contract(self):
        return {"offerContract": self._plan("contract", "parties") | {"expires": self.day(HORIZON)}}

    @makes()
    def terms(self):
        return {"moveContract": {"contract": self.one("contract"), "to": "TERMS", "terms": self.text()}}

    @makes()
    def presence(self):
        block = {"start": "00:00", "end": "23:00", "status": "OFFLINE", "activity": self.text()}
        return {"setPresence": {"character": self.pick(OTHERS), "blocks": [block], "details": self.audience()}}

    @makes("source", "sourceAdd")
    def source(self):
        return {"passages": [self.text(), self.text()], "visibility": "SECRET"}

    def assets(self):
        """One hidden in each way, and newer than the public portrait. The last is to be removed."""
        ways = [
            {"visibility": "SECRET", "entity": "@birch", "source": "@book"},
            {"entity": "@birch", "source": self.one("source")},
            {"entity": "@hidden0", "source": "@book"},
            {"entity": "@birch"},
        ]
        return [asset(self.text(), role="PORTRAIT", **way) for way in ways]

    @makes()
    def lending_a_source(self):
        return {"revealSelection": {"sources": [self.one("source")], "characters": [self.pick(OTHERS)]}}

    @makes("story", "storyCreate")
    def story(self):
        story = {"title": self.title("story"), "premise": self.text(), "visibility": "SECRET", "cast": ["@birch"]}
        return {"input": story}

    @makes("scene", "sceneCreate")
    def scene(self):
        scene = {"title": self.title("scene"), "summary": self.text(), "at": self.maybe(self.day(), 0.8)}
        others = [each for each in self.public.all("CHARACTER") + self.all("CHARACTER") if each != "@ash"]
        scene |= {"participants": [self.pick(others)], "location": self.anything("LOCATION")}
        return {"story": self.public.one("story"), "input": scene}

    @makes("scene", "sceneCreate")
    def open_scene_of_a_hidden_story(self):
        return {"story": self.one("story"), "input": {"title": self.text(), "visibility": "PUBLIC", "at": self.day()}}

    @makes("turn", "turnAppend")
    def turn(self):
        return {"scene": self.one("scene"), "input": {"text": self.text()}}

    @makes(None, "sceneArchive")
    def archiving(self):
        return {"scene": self.pick(self.all("scene")[1:])}

    @makes()
    def describing(self):
        return {"editEntity": {"entity": self.one(*ENTITIES), "description": self.text()}}
