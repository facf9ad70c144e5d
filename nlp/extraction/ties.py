"""The relationships that nouns and verbs name."""

from __future__ import annotations

from typing import NamedTuple

from nlp.extraction.cues import word_set


class Tie(NamedTuple):
    label: str
    # The kinds that it can point at. "Master of the Guild" is not "master of Orm".
    kinds: frozenset[str]
    # It runs from the object to the subject.
    is_reversed: bool = False


_PEOPLE, _GROUPS, _PLACES = word_set("CHARACTER"), word_set("FACTION"), word_set("LOCATION")
_THINGS = word_set("ITEM LOCATION CONCEPT")
_SIDES = _PEOPLE | _GROUPS | _PLACES | {"CONCEPT"}
_ANY = _SIDES | _THINGS

_KIN = {
    "PARENT_OF": "father mother parent",
    "CHILD_OF": "son daughter child",
    "SIBLING_OF": "brother sister sibling twin",
    "SPOUSE_OF": "wife husband spouse",
    "GRANDPARENT_OF": "grandfather grandmother",
    "GRANDCHILD_OF": "grandson granddaughter",
    **{f"{noun.upper()}_OF": noun for noun in ("uncle", "aunt", "nephew", "niece", "cousin", "widow", "heir")},
}
KIN = frozenset(_KIN)
# They read the same from either end.
MUTUAL = word_set("SIBLING_OF SPOUSE_OF COUSIN_OF ALLY_OF ENEMY_OF FRIEND_OF RIVAL_OF LOVER_OF PARTNER_OF")
INVERSES = {"CHILD_OF": "PARENT_OF", "GRANDCHILD_OF": "GRANDPARENT_OF"}
# Once true, they stay true, whatever the tense.
PERMANENT = (KIN - {"SPOUSE_OF", "HEIR_OF"}) | word_set("FOUNDED KILLED BETRAYED BORN_IN")

_NOUNS = (
    *((Tie(label, _PEOPLE), nouns) for label, nouns in _KIN.items()),
    (Tie("MEMBER_OF", _GROUPS), "initiate recruit one"),
    (Tie("MEMBER_OF", _ANY), "member"),
    (Tie("LEADS", _ANY), "leader head guildmaster"),
    (Tie("LEADS", _GROUPS), "chief commander captain master mistress general president boss"),
    (Tie("COMMANDS", word_set("ITEM")), "captain commander master skipper"),
    (Tie("RULES", _PLACES | _GROUPS), "ruler king queen emperor empress monarch sovereign regent lord duke duchess"),
    (Tie("OWNS", _THINGS), "owner proprietor landlord landlady"),
    (Tie("SERVES", _PEOPLE | _GROUPS), "servant vassal retainer henchman minion slave"),
    (Tie("ALLY_OF", _SIDES), "ally"),
    (Tie("ENEMY_OF", _SIDES), "enemy foe nemesis"),
    (Tie("RIVAL_OF", _SIDES), "rival"),
    (Tie("FRIEND_OF", _PEOPLE | _GROUPS), "friend confidant confidante"),
    (Tie("LOVER_OF", _PEOPLE), "lover sweetheart girlfriend boyfriend"),
    (Tie("PARTNER_OF", _PEOPLE), "partner"),
    (Tie("MENTOR_OF", _PEOPLE), "mentor teacher tutor"),
    (Tie("MENTOR_OF", _PEOPLE, is_reversed=True), "apprentice pupil student"),
    (Tie("FOUNDED", _GROUPS | _THINGS), "founder"),
    (Tie("LIVES_IN", _PLACES), "resident inhabitant citizen"),
)
# A verb with its preposition, if it takes one. In a story, those in the second table are mostly of the moment.
_VERBS = (
    (Tie("RULES", _PLACES | _GROUPS), "rule govern rule+over reign+over reign+in"),
    (Tie("OWNS", _ANY), "own possess"),
    (Tie("MEMBER_OF", _GROUPS), "belong+to serve+in"),
    (Tie("OWNS", _PEOPLE, is_reversed=True), "belong+to"),
    (
        Tie("LIVES_IN", _PLACES | {"CONCEPT"}),
        "live+in live+at live+on dwell+in dwell+at reside+in reside+at inhabit settle+in",
    ),
    # A place that is named only once is often taken for a person.
    (Tie("LIVES_IN", _PEOPLE), "live+in dwell+in reside+in"),
    (Tie("SPOUSE_OF", _PEOPLE), "marry wed marry+to married+to"),
    (Tie("ALLY_OF", _SIDES), "ally+with ally+to allied+with allied+to"),
    (Tie("ENEMY_OF", _SIDES), "war+with war+against feud+with hostile+to"),
    (Tie("SERVES", _PEOPLE | _GROUPS), "work+for serve+under"),
    (Tie("LOVES", _PEOPLE), "love love+with"),
    (Tie("HATES", _SIDES), "hate despise loathe"),
    (Tie("WORSHIPS", _ANY), "worship"),
    (Tie("FOUNDED", _GROUPS | _THINGS), "found establish"),
    (Tie("FOUNDED", _PLACES), "build"),
    (Tie("KILLED", _PEOPLE), "kill slay murder assassinate"),
    (Tie("BETRAYED", _PEOPLE | _GROUPS), "betray"),
    (Tie("BORN_IN", _PLACES), "bear+in bear+at"),
)
_VERBS_OF_NOTES = (
    (Tie("LEADS", _GROUPS | _THINGS), "lead head"),
    (Tie("RUNS", _THINGS), "run manage"),
    (Tie("LEADS", _GROUPS), "command run"),
    (Tie("COMMANDS", word_set("ITEM")), "command captain"),
    (Tie("MEMBER_OF", _GROUPS), "join"),
    (Tie("SERVES", _SIDES), "serve"),
    (Tie("SERVES", _PEOPLE, is_reversed=True), "employ"),
    (Tie("ENEMY_OF", _SIDES), "oppose"),
    (Tie("CONTROLS", _PLACES), "control"),
    (Tie("WIELDS", word_set("ITEM")), "wield"),
)


def _by_word(*rows: tuple[Tie, str]) -> dict[tuple[str, str], Tie]:
    return {(word, kind): tie for tie, words in rows for word in words.split() for kind in tie.kinds}


_BY_NOUN, _BY_VERB, _BY_VERB_OF_NOTES = _by_word(*_NOUNS), _by_word(*_VERBS), _by_word(*_VERBS, *_VERBS_OF_NOTES)


def tie_of_noun(noun: str, kind: str) -> Tie | None:
    """What it is to be the `noun` of something of this kind."""
    return _BY_NOUN.get((noun, kind))


def tie_of_verb(verb: str, kind: str, *, is_story: bool) -> Tie | None:
    return (_BY_VERB if is_story else _BY_VERB_OF_NOTES).get((verb, kind))
