"""What a phrase means as a relationship or as the key of a state. Canon's own types are read in the same way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import regex

from nlp.questions.words import ARTICLES, BE, DO, HAVE, PREPOSITIONS, content, is_past, stem, word_set, words_of


class Sense(NamedTuple):
    """How the subject stands to the object, or if it is reversed, the object to the subject."""

    idea: str
    is_reversed: bool = False

    @property
    def turned(self) -> "Sense":
        return Sense(self.idea, not self.is_reversed)


# Each idea's wordings from the subject's end, then after a slash from the object's.
_IDEAS = {
    "lead": "lead leader head run rule ruler govern governor command commander control in_charge boss chief manage "
    "rule_over reign_over reign_in leadership",
    "own": "own owner possess have proprietor / belong_to property possession belonging",
    "hold": "hold holder carry wield bear have have_got / inventory",
    "member": "member one belong_to belong_in part join affiliated_with serve_in membership / faction affiliation",
    "serve": "serve servant work_for employee serve_under vassal minion report_to answer_to staff / employ employer "
    "hire liege master boss",
    "ally": "ally allied alliance side_with aligned_with",
    "enemy": "enemy foe nemesis at_war oppose opponent hostile feud against fight_against adversary",
    "rival": "rival compete",
    "friend": "friend befriend friendly",
    "spouse": "spouse marry wed wife husband",
    "parent": "parent / child kid offspring",
    "grandparent": "grandparent / grandchild",
    "sibling": "sibling twin",
    "cousin": "cousin",
    "kin": "relative family kin",
    "mentor": "mentor teach teacher tutor train / apprentice pupil student study_under",
    "found": "founded establish set_up",
    "make": "create creator make maker build forge craft",
    "kill": "kill killer slay murder murderer assassinate",
    "love": "love in_love",
    "hate": "hate despise loathe",
    "worship": "worship worshipper pray_to revere venerate / god goddess deity patron_deity",
    "follow": "follow follower / religion faith",
    "live": "live_in reside_in dwell_in inhabit resident inhabitant citizen / home residence",
    "born": "born_in from native hail_from / birthplace hometown origin",
    "based": "headquartered_in based_in / headquarters hq base",
    "present": "present_in operate_in active_in",
    "border": "border neighbour next_to adjacent_to",
    "trade": "trade trade_partner trading_partner",
    "associate": "associate connected linked tied related relationship connection contact",
}
_MUTUAL = word_set("ally enemy rival friend spouse sibling cousin kin border trade associate")
_KIN = word_set("parent grandparent sibling cousin spouse uncle aunt nephew niece")
# Words that say more than canon's type may: the wider word, then the narrower ones.
_NARROWINGS = """parent father mother|child son daughter|sibling brother sister|grandparent grandfather grandmother
    |grandchild grandson granddaughter|ruler king queen emperor empress lord lady
    |leader captain mayor monarch president"""
_NARROW = {word: wide for wide, *words in map(str.split, _NARROWINGS.split("|")) for word in words}
_FAMILIAR = {"mum": "mother", "mom": "mother", "dad": "father", "at": "in", "on": "in"}
_OPPOSED = {"ally": "enemy", "friend": "enemy", "enemy": "ally"}
_WANTING = content(("want", "mean", "plan", "intend", "hope", "wish", "aim"))
_DOER = regex.compile(r"(?<=\w{3})[eo]r$")

_KEYS = (
    "condition health status state",
    "occupation job profession trade work",
    "race species ancestry heritage",
    "gender sex",
    "appearance looks description",
    "price cost value worth",
    "location whereabouts position",
    "goal motivation motive aim objective",
    "born birthday birthdate",
    "title rank",
    "name alias nickname",
    "type kind sort",
    "domain portfolio",
)
_KEYS_ALIKE = {stem(word): stem(group.split()[0]) for group in _KEYS for word in group.split()}


def _key(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(stem(_FAMILIAR.get(word, word)) for word in words)


def _known() -> dict[tuple[str, ...], set[Sense]]:
    known: dict[tuple[str, ...], set[Sense]] = {}
    for idea, wordings in _IDEAS.items():
        for end, words in enumerate(wordings.split("/")):
            for word in words.split():
                sense = Sense(idea, end > 0)
                known.setdefault(_key(word.split("_")), set()).update(
                    {sense, sense.turned if idea in _MUTUAL else sense}
                )
    return known


_KNOWN = _known()


@dataclass(frozen=True)
class Meaning:
    senses: frozenset[Sense] = frozenset()
    # What it implies: a mother is a parent.
    wider: frozenset[Sense] = frozenset()

    @property
    def turned(self) -> "Meaning":
        senses, wider = (frozenset(each.turned for each in its) for its in (self.senses, self.wider))
        return Meaning(senses, wider)

    @property
    def ideas(self) -> set[str]:
        return {each.idea for each in self.senses}

    @property
    def implied(self) -> frozenset[Sense]:
        every = self.senses | self.wider
        is_kin = any(each.idea in _KIN for each in every)
        return every | _KNOWN["kin",] if is_kin else every

    def follows_from(self, other: "Meaning") -> bool:
        return "associate" in self.ideas or not self.senses.isdisjoint(other.implied)

    def may_follow_from(self, other: "Meaning") -> bool:
        """Canon has a parent, and the mother is asked for."""
        is_other_end = {each.is_reversed for each in self.senses} != {each.is_reversed for each in other.senses}
        return not self.wider.isdisjoint(other.implied if is_other_end else other.senses)

    def is_denied_by(self, other: "Meaning") -> bool:
        return any(_OPPOSED.get(idea) in other.ideas for idea in self.ideas)


@lru_cache(maxsize=4_096)
def meaning_of(phrase: str) -> Meaning:
    """Of the words between a subject and an object: "is led by", "MOTHER_OF", "HAS_PATRON"."""
    words = [word for word in words_of(phrase) if word not in ARTICLES | BE | DO | {"become", "became"}]
    if len(words) > 1 and words[0] in HAVE and words[1] != "got":
        rest = meaning_of(" ".join(words[1:]))
        return rest if is_past(words[1]) or words[-1] in PREPOSITIONS else rest.turned
    if len(words) > 1 and words[-1] == "by":
        return meaning_of(" ".join(words[:-1])).turned
    if len(words) > 1 and words[-1] == "of" and not is_past(words[-2]):
        words.pop()
    if not words:
        return Meaning()
    for key in _keys(words):
        if len(key) == 1 and (narrow := next((word for word in _NARROW if stem(word) == key[0]), None)):
            return Meaning(frozenset({Sense(narrow)}), meaning_of(_NARROW[narrow]).senses)
        if key in _KNOWN:
            return Meaning(frozenset(_KNOWN[key]))
    # One who keeps is a keeper.
    return Meaning(
        frozenset({Sense(" ".join(each if each in _KIN else stem(_DOER.sub("", each)) for each in _key(words)))})
    )


def _keys(words: Sequence[str]) -> Iterator[tuple[str, ...]]:
    yield (key := _key(words))
    # "Friends with" and "married to" are as "friend" and "marry", but "made with" is not "make".
    is_mutual = any(each.idea in _MUTUAL for each in _KNOWN.get(key[:-1], ()))
    if (words[-1] in ("with", "to") and is_mutual) or (words[-1] == "to" and words[0] in _NARROW):
        yield key[:-1]


def key_of(text: str) -> frozenset[str]:
    """Equal for two names of one state: "job" and "Occupation", "hair colour" and "colour of hair"."""
    stems = content(word for word in words_of(text) if word not in ("current", "main"))
    return frozenset(_KEYS_ALIKE.get(each, each) for each in stems)


def alike(word: str) -> set[str]:
    """The stems of the verbs that a sentence could use for this one."""
    if stem(word) in _WANTING:
        return set(_WANTING)
    senses = _KNOWN.get((stem(word),), set())
    same = {key[0] for key, its in _KNOWN.items() if len(key) == 1 and its == senses}
    return same if {each.idea for each in senses} & {"kill", "found", "hate", "lead"} else {stem(word)}
