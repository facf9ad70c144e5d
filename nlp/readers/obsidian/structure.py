"""What a note's fields state: its ties, its place and its states."""

from collections.abc import Iterator, Sequence

from nlp.names import is_malformed
from nlp.readers.obsidian.fields import Field
from nlp.readers.obsidian.meanings import ASSOCIATED_WITH, HEADQUARTERED_IN, PLACEMENT, PRESENT_IN, STATE
from nlp.readers.obsidian.notes import LONGEST_NAME, Note
from nlp.readers.obsidian.places import Places
from nlp.readers.rules import Rules
from nlp.readers.values import Cite, Placed, Ref, Statement, Tie, Valued

LONGEST_VALUE, _LONGEST_KEY = 2000, 100
_NOTHING = frozenset({"none", "n/a", "na", "unknown", "tbd", "todo", "-", "?", "null"})
Cited = tuple[Field, Cite]


def statements(note: Note, cited: Sequence[Cited], places: Places, rules: Rules) -> list[Statement]:
    """Open ones first, so that for a keeper a secret value supersedes the one that players know."""
    found: dict[object, Statement] = {}
    for secret in (False, True):
        its = [(field, cite) for field, cite in cited if field.secret == secret and field.target is not note]
        known = [field for field, _ in cited if secret and not field.secret]
        ties = (_tie(note, field, cite, rules) for field, cite in its if _is_tie(note, field))
        for each in (*_placed(note, its, known, places), *filter(None, ties), *_states(note, its)):
            said = {name: value for name, value in vars(each).items() if name != "cite"}
            found.setdefault(tuple(said.items()), each)
    return list(found.values())


def _ref(field: Field) -> Ref | None:
    """A link that leads to no note may still name an entity that canon has. One to a prose note names none."""
    if field.target:
        return field.target.ref if field.target.kind or field.target.error else None
    is_name = field.is_link and len(field.text) <= LONGEST_NAME and not is_malformed(field.text)
    return Ref(field.text) if is_name else None


def _holds(note: Note, field: Field) -> bool:
    """Whether it names somewhere that the note could be. A person's `parent` is seldom a place."""
    if field.meaning != PLACEMENT:
        return False
    kind = field.target.kind if field.target else None
    if field.key in ("parent", "parents") and note.kind == "CHARACTER":
        return kind not in ("CHARACTER", None)
    return kind in ("LOCATION", None) or field.key == "parent" or note.kind == "ITEM"


def _is_tie(note: Note, field: Field) -> bool:
    return field.meaning is not None and field.meaning.use in ("relationship", "placement") and not _holds(note, field)


def _tie(note: Note, field: Field, cite: Cite, rules: Rules) -> Statement | None:
    if not (other := _ref(field)) or not field.meaning:
        return None
    kind = field.target.kind if field.target else None
    tie, reverse = field.meaning.type, field.meaning.reverse
    if field.meaning.use == "placement":
        if reverse:
            return Placed(other, note.ref, cite)
        tie = "CHILD_OF" if note.kind == "CHARACTER" and field.key.startswith("parent") else ASSOCIATED_WITH
        if kind == "FACTION" and note.kind == "FACTION":
            tie = "PART_OF"
    elif field.key not in rules.fields:
        if note.kind == "LOCATION" and tie in ("MEMBER_OF", "FOLLOWS") and not reverse:
            tie, reverse = (PRESENT_IN, True) if kind != "CHARACTER" else ("WORSHIPS", False)
        elif tie == "FOLLOWS" and kind == "CHARACTER":
            tie = "WORSHIPS"
        elif tie == "RELATIVE_OF" and kind == "FACTION":
            tie = "MEMBER_OF"
        elif tie == "MEMBER_OF" and {note.kind, kind} & {"LOCATION", "ITEM", "CONCEPT"}:
            tie = ASSOCIATED_WITH
    return Tie(other, tie, note.ref, cite) if reverse else Tie(note.ref, tie, other, cite)


def _placed(note: Note, cited: Sequence[Cited], known: Sequence[Field], places: Places) -> Iterator[Statement]:
    """The innermost is the placement, and those that are not above it are ties."""
    listed = [(field, cite) for field, cite in cited if _holds(note, field) and _ref(field)]
    cites = {field.target: cite for field, cite in reversed(listed) if field.target}
    inner = places.innermost_first(note, [field.target for field, _ in listed if field.target])
    seats = [field.target for field, _ in cited if field.meaning and field.meaning.type == HEADQUARTERED_IN]
    parent = next((place for place in inner if place in seats), next(iter(inner), None))
    # A secret place that only contains the open one is no move.
    if parent and any(each.target and parent in places.above(each.target) for each in known if _holds(note, each)):
        return
    if parent:
        yield Placed(note.ref, parent.ref, cites[parent])
    elif listed and not cites and not any(_holds(note, each) for each in known):
        yield Placed(note.ref, Ref(listed[0][0].text), listed[0][1])
    above = places.above(parent) if parent else frozenset()
    for place in reversed(cites):
        # One that lies within the note says so itself.
        is_within = note in places.above(place) and place not in places.above(note)
        if place is not parent and place not in above and not is_within:
            yield Tie(note.ref, ASSOCIATED_WITH if note.kind == "LOCATION" else PRESENT_IN, place.ref, cites[place])


def _states(note: Note, cited: Sequence[Cited]) -> Iterator[Valued]:
    """Also of a field that would be a tie, where its words name no note."""
    values: dict[str, list[Cited]] = {}
    for field, cite in cited:
        is_loose = field.meaning and field.meaning.use in ("relationship", "placement") and not field.is_link
        if (field.meaning == STATE or (is_loose and not field.target)) and field.text.lower() not in _NOTHING:
            values.setdefault(field.key, []).append((field, cite))
    for (first, cite), *others in values.values():
        text = ", ".join(dict.fromkeys([first.text, *(field.text for field, its in others if its == cite)]))
        is_its_title = first.key == "title" and text.casefold() == note.name.casefold()
        if len(text) <= LONGEST_VALUE and len(first.name) <= _LONGEST_KEY and not is_its_title:
            yield Valued(note.ref, first.name, text, cite)
