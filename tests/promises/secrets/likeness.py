"""Whether two replies are the same. These rules are all that is set aside:

- Ids, the universe's name, wall-clock times and a table's revision may differ, but must pair off one to one throughout.
- A commit number stands for the last commit up to it that had something public in it.
- A cursor is decoded, and the numbers in it, which are places in an order, are ignored. So are cache keys.
- An asset's link is compared by the ids in it, without its time and signature.
- Scores are ignored, and hits whose scores nearly tie may change places, or be cut off at the end of a page.
- Errors are a set, without places in lists: when a field fails for several objects, any of them may be reported.
"""

import base64
import json
import re

from graphql import is_leaf_type

from tests.promises.secrets.schemer import CANARY

ID = re.compile(r"([a-z]{3}_[0-9a-f]{16}|[Ww]orld [0-9a-f]{8})")
COMMIT_IN_TEXT = re.compile(r"(?<=[Cc]ommit )\d+|(?<=the newest is )\d+")
COMMITS = {"head", "asOf", "commit", "commits"}
CURSORS = {"cursor", "startCursor", "endCursor"}
IGNORED = {("Canon", "cacheKey"), ("SearchHit", "score")}
NEAR_TIE = 0.02


class Likeness:
    def __init__(self, sides):
        self.sides = sides
        self.pairs = ({}, {})
        self.differences, self.telltales = [], []

    def differ(self, where, what):
        self.differences.append(f"{' > '.join(map(str, where))}\n    {what}")

    def report(self, most=20):
        return "\n".join(list(dict.fromkeys(self.differences))[:most])

    def replies(self, root, replies):
        self.telltales = [CANARY, *(number for side in self.sides for number in side.schemer.veiled_numbers)]
        errors = [sorted({_error(error) for error in reply.get("errors", [])}) for reply in replies]
        self._plain([root, "errors"], *errors)
        for error in errors[0] + errors[1]:
            # Only these are answers. Any other is a crash, or a request that this test got wrong.
            if error[1] in ("INTERNAL", "None"):
                self.differ([root], f"failed: {error}")
        self._value([], root, *((reply["data"] or {}).get("root") for reply in replies))

    def _value(self, where, ask, a, b):
        here = [*where, ask]
        if a is None or b is None or is_leaf_type(ask.type):
            self._leaf(here, ask, a, b)
        elif isinstance(a, list):
            if len(a) != len(b):
                return self._plain(here, a, b)
            for one, other in self._hits(here, ask, a, b) if ask.type.name == "SearchHit" else zip(a, b, strict=True):
                self._value(where, ask, one, other)
        elif a["__typename"] != b["__typename"]:
            self._plain(here, a["__typename"], b["__typename"])
        else:
            for alias, each in ask.aliased.items():
                if alias in a:
                    self._value(here, each, a[alias], b[alias])
        return None

    def _leaf(self, where, ask, a, b):
        if a is None or b is None:
            self._plain(where, a, b)
        elif ask.type.name == "DateTime" or (ask.on.name, ask.name) == ("Table", "revision"):
            self._pair(where, a, b)
        elif ask.type.name == "Int" and ask.name in COMMITS:
            self._plain(where, *(_eras(side, each) for side, each in zip(self.sides, (a, b), strict=True)))
        elif ask.name in CURSORS:
            self._plain(where, _place(a), _place(b))
        elif (ask.on.name, ask.name) == ("Asset", "url"):
            self._plain(where, a.rsplit(".", 2)[0], b.rsplit(".", 2)[0])
        elif (ask.on.name, ask.name) not in IGNORED:
            self._plain(where, a, b)

    def _plain(self, where, a, b):
        if a == b and not isinstance(a, str | list | float):
            return None
        texts = [json.dumps(each, ensure_ascii=False) for each in (a, b)]
        for text in texts:
            if told := [each for each in self.telltales if each in text.lower()]:
                self.differ(where, f"gives away {told[0]}: {text:.300}")
        first, second = (
            ID.split(COMMIT_IN_TEXT.sub(lambda found, side=side: str(side.era(int(found[0]))), text))
            for side, text in zip(self.sides, texts, strict=True)
        )
        if first[::2] != second[::2]:
            return self.differ(where, f"{texts[0]:.600}\n    {texts[1]:.600}")
        for pair in zip(first[1::2], second[1::2], strict=True):
            self._pair(where, *pair)
        return None

    def _pair(self, where, a, b):
        partners = self.pairs[0].setdefault(a, b), self.pairs[1].setdefault(b, a)
        if partners != (b, a):
            self.differ(where, f"{a} is answered by {b}, but elsewhere they go with {partners}")

    def _hits(self, where, ask, a, b):
        """The hits paired by their texts, each within a near tie of the place that it has on the other side."""
        aliases = {each.name: alias for alias, each in ask.aliased.items()}
        if "score" not in aliases:
            return list(zip(a, b, strict=True))
        text, score = aliases["text"], aliases["score"]
        is_cut = len(a) == ask.arguments.get("first", ask.declared.args["first"].default_value)
        pairs, left = [], list(b)
        for hit, in_its_place in zip(a, b, strict=True):
            near = [each for each in left if abs(each[score] - in_its_place[score]) <= NEAR_TIE]
            if same := [each for each in near if each[text] == hit[text]]:
                pairs.append((hit, same[0]))
                left.remove(same[0])
            elif not (is_cut and hit[score] - a[-1][score] <= NEAR_TIE):
                self.differ(where, f"{hit[text]!r} is answered by {in_its_place[text]!r}")
        for hit in a + b:
            self._plain(where, hit[text], hit[text])
        return pairs


def _error(error):
    path = ".".join(step for step in error.get("path", []) if isinstance(step, str))
    return path, str(error.get("extensions", {}).get("code")), error["message"]


def _eras(side, commits):
    return [side.era(each) for each in (commits if isinstance(commits, list) else [commits])]


def _place(cursor):
    parts = json.loads(base64.urlsafe_b64decode(cursor))
    return ["a number" if str(part).lstrip("-").isdigit() else part for part in parts]
