"""Puts one request to the player of each side, compares the replies, and notes what was in them."""

from concurrent.futures import ThreadPoolExecutor

from tests.promises.secrets.likeness import Likeness
from tests.promises.secrets.pool import for_side
from tests.promises.secrets.selections import nested, operation


class Asker:
    def __init__(self, sides, coverage):
        self.sides, self.coverage = sides, coverage
        self.likeness = Likeness(sides)

    def ask(self, route, asks):
        """Both replies, and the objects at each route in the first.

        Where an error has blanked fields, which of several it was is chance, so only a lone field is then compared.
        """
        root = nested(route, asks)
        text, variables = operation(root)
        # Together, since much of a reply's time is spent waiting for Neo4j.
        with ThreadPoolExecutor(len(self.sides)) as both:
            sent = [
                both.submit(side.player.reply, text, **for_side(variables, at)) for at, side in enumerate(self.sides)
            ]
        replies = [each.result() for each in sent]
        errors = [error for reply in replies for error in reply.get("errors", [])]
        for error in errors:
            assert "path" in error, (error, text)
            if error["extensions"]["code"] == "FORBIDDEN":
                self._forbid(root, [step for step in error["path"] if isinstance(step, str)])
        if len(asks) == 1 or not errors:
            self.likeness.replies(root, replies)

        found = {}
        if not errors:
            self.coverage.note_field(root.on.name, root.name, replies[0]["data"]["root"])
            self.coverage.note(root, replies[0]["data"]["root"], (), found)
        return replies, found

    def _forbid(self, ask, path):
        for alias in path[1:]:
            ask = ask.aliased[alias]
        self.coverage.forbid(ask.on, ask.name)


def values_at(reply, *path):
    """The values in a reply at a path of field names or aliases, through any lists. Every field is under an alias."""
    values = [(reply["data"] or {}).get("root")]
    for name in path:
        objects = [each for value in values for each in (value if isinstance(value, list) else [value]) if each]
        values = [
            value for each in objects for alias, value in each.items() if name in (alias, alias.rpartition("_")[0])
        ]
    return [each for value in values for each in (value if isinstance(value, list) else [value]) if each is not None]
