"""Links to entities, and the names in a text that become such links."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

import regex

from api.vault.markdown import line_of, one_line, wikilink
from api.vault.paths import note_paths, same_file
from api.vault.reading import Json

# A word, or one character of anything else, which includes the scripts that put no space between words.
_TOKEN = regex.compile(r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]+|.", regex.VERSION1)
_ARTICLE = regex.compile(r"^[Tt]he (?=\p{Lu})")


class Links:
    def __init__(self, entities: Mapping[str, Json]) -> None:
        self._entities = entities
        self.paths = note_paths(entities)
        self._called: defaultdict[str, set[str]] = defaultdict(set)
        # Every run of tokens that begins a name, so that reading a text does not cost more in a larger world.
        self._beginnings: set[str] = set()
        for uid, entity in entities.items():
            for name in map(one_line, (entity["name"], *entity["aliases"])):
                for spelling in {name, _ARTICLE.sub("", name)}:
                    self._called[spelling].add(uid)
                    self._beginnings.update(spelling[: token.end()] for token in _TOKEN.finditer(spelling))

    def to(self, uid: str) -> str:
        return wikilink(self.paths[uid], self._entities[uid]["name"])

    def in_order(self, uids: Iterable[str]) -> list[str]:
        return sorted(uids, key=lambda uid: same_file(self.paths[uid].rpartition("/")[2].removesuffix(".md")))

    def text(self, text: str, here: str | None, about: Collection[str] = ()) -> tuple[str, set[str]]:
        """One line with each entity linked where it is first named, and which those are.

        A name that several share is linked only if the text is known to be `about` just one of them.
        """
        line, pieces, done = one_line(text), [], 0
        named: set[str] = set()
        for start, end in self._names(line):
            called = self._called[line[start:end]]
            meant = called.intersection(about) or called
            if len(meant) == 1 and (uid := next(iter(meant))) != here and uid not in named:
                named.add(uid)
                pieces += [line[done:start], wikilink(self.paths[uid], line[start:end])]
                done = end
        return line_of([*pieces, line[done:]]), named

    def _names(self, line: str) -> Iterator[tuple[int, int]]:
        """The longest name at each place, as it is spelt and in whole words."""
        spans = [token.span() for token in _TOKEN.finditer(line)]
        reached = 0
        for first, (start, _) in enumerate(spans):
            if start < reached:
                continue
            for last in range(first, len(spans)):
                end = spans[last][1]
                if line[start:end] not in self._beginnings:
                    break
                if line[start:end] in self._called:
                    reached = end
            if reached > start:
                yield start, reached
