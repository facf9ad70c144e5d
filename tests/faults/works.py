"""The kinds of work that get cut short, and what must be true of each afterwards.

`do` is the work. `check` is given whether it was acknowledged, and finishes it as a user would.
"""

from functools import cached_property

from tests.faults.serving import ERRORS
from tests.worlds import character, fact, location, relate, state

SHAPE = "head counts { entities claims sources openReviews }"
_PEOPLE = 30


def village(name):
    people = [f"Villager {name} {at}" for at in range(_PEOPLE)]
    return [
        location(f"Village {name}"),
        *(character(each, parent=f"Village {name}") for each in people),
        *(state(each, "mood", "wary") for each in people),
        *(relate(each, "OWES", people[at - 1]) for at, each in enumerate(people)),
    ]


def lay_original(caller, name):
    """What is forked and restored."""
    caller.create(name)
    caller.write(name, "Founding", village("Ash"))
    caller.write(name, "Gossip", [fact("Village Ash", "Its well is dry."), state("Villager Ash 1", "mood", "glad")])
    caller.ask(f'mutation {{ archiveExport(file: "original.canonry", universe: "{name}") {{ {ERRORS} }} }}')


class Work:
    may_be_repeated = False

    def __init__(self, name, original):
        self.name, self._original = name, original

    def prepare(self, caller):
        pass

    def check(self, caller, is_acknowledged, whole):
        """`whole` is the shape of the universe after the same work undisturbed."""
        found = caller.universe(self.name, SHAPE)
        assert found == whole or (self.is_untouched(found) and not is_acknowledged), f"{self.name} is {found}"
        if found != whole or self.may_be_repeated:
            self.do(caller)
            found = caller.universe(self.name, SHAPE)
            assert found == whole, f"Done again, {self.name} is {found}"

    def is_untouched(self, found):
        return found is None


class Commit(Work):
    may_be_repeated = True

    def prepare(self, caller):
        caller.create(self.name)
        self._before = caller.universe(self.name, SHAPE)

    def do(self, caller, headers=None):
        assert caller.write(self.name, "Founding", village("Elm"), headers) == 1

    def is_untouched(self, found):
        return found == self._before


class Import(Work):
    may_be_repeated = True

    def prepare(self, caller):
        caller.create(self.name)

    @cached_property
    def _files(self):
        def table(town):
            rows = (f"Dweller {town} {at},character,{town},Guild of {town},{20 + at}" for at in range(_PEOPLE // 3))
            return "\n".join(["name,kind,location,faction,age", *rows])

        return [{"name": f"{town}.csv", "text": table(town)} for town in ("Orm", "Sedge", "Tarn")]

    def do(self, caller, headers=None):
        query = f"""mutation($universe: String!, $files: [FileInput!]!) {{
            sourceImport(universe: $universe, files: $files, folder: "towns", accept: true, key: "towns") {{
                {ERRORS} }} }}"""
        caller.ask(query, headers, universe=self.name, files=self._files)

    def is_untouched(self, found):
        """Sources and a review may be there, for the next try to go on from."""
        return (found["head"], found["counts"]["entities"]) == (0, 0)


class Fork(Work):
    def do(self, caller, headers=None):
        query = f'mutation($name: String!) {{ universeFork(universe: "{self._original}", name: $name) {{ {ERRORS} }} }}'
        caller.ask(query, headers, name=self.name)


class Restore(Work):
    """In the place of a namesake, which must stay until the restored one takes its name."""

    def prepare(self, caller):
        caller.write(caller.create(self.name), "Before", [location("Nowhere")])
        self._before, self._id = caller.universe(self.name, SHAPE), caller.universe(self._original, "id")["id"]

    def do(self, caller, headers=None):
        query = f"""mutation($choice: RestoreChoiceInput!) {{
            archiveRestore(file: "original.canonry", choices: [$choice]) {{ {ERRORS} }} }}"""
        caller.ask(query, headers, choice={"universe": self._id, "name": self.name, "onClash": "REPLACE"})

    def is_untouched(self, found):
        return found == self._before


WORKS = {"commit": Commit, "import": Import, "fork": Fork, "restore": Restore}
