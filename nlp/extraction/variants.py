"""Which spellings in one source are one name. A duplicate is cheaper to mend than a false merge."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from nlp.extraction import cues
from nlp.extraction.kinds import NAMED, votes_for
from nlp.extraction.mentions import Mention
from nlp.extraction.values import Kind

_SPELLED_OUT = {"dr": "doctor", "capt": "captain", "capn": "captain", "prof": "professor", "mister": "mr"}
_LEARNED = frozenset({"doctor", "professor"})  # Two ranks that one person holds at once.
_ANY_MAN = frozenset({"mr", "master"})
PRONOUN_GENDERS = dict.fromkeys(("he", "him", "his", "himself"), "he") | dict.fromkeys(("she", "her", "herself"), "she")


@dataclass(eq=False)
class Variant:
    """One spelling, as its titles, its `core` and what follows "of": Queen | Ansa Roe | Orm."""

    key: str
    mentions: list[Mention] = field(default_factory=list)

    def __post_init__(self) -> None:
        head, _, self.tail = self.key.partition(" of ")
        self.core = head.split()
        self.titles: set[str] = set()
        while len(self.core) > 1 and (self.core[0] in cues.TITLES or self.core[0] in cues.EPITHETS):
            word = self.core.pop(0)
            self.titles |= {_SPELLED_OUT.get(word, word)} - cues.EPITHETS

    @cached_property
    def votes(self) -> Counter[Kind]:
        return votes_for(self.mentions)

    @cached_property
    def kind(self) -> Kind | None:
        """The kind, if the evidence for it is strong and little contested."""
        least = max(NAMED, 2 * self.votes.total() / 3)
        return next((kind for kind, weight in self.votes.items() if weight >= least), None)

    @cached_property
    def has_article(self) -> bool:
        return 2 * sum(mention.has_article for mention in self.mentions) >= len(self.mentions)

    @cached_property
    def gender(self) -> str | None:
        """By title, or else by the pronoun that clearly tends to come next."""
        if self.titles & cues.FEMALE_TITLES:
            return "she"
        if self.titles & cues.MALE_TITLES:
            return "he"
        counts: Counter[str] = Counter()
        for mention in self.mentions:
            if mention.span.root.dep_ == "nsubj":
                ahead = mention.span.doc[mention.span.end : mention.span.end + 25]
                word = next((t.lower_ for t in ahead if t.lower_ in PRONOUN_GENDERS or t.pos_ == "PROPN"), "")
                counts.update([PRONOUN_GENDERS[word]] if word in PRONOUN_GENDERS else [])
        return next((gender for gender, n in counts.most_common(1) if 3 * n > 2 * counts.total()), None)


@dataclass(eq=False)
class Cluster:
    variants: list[Variant]
    # For a short form that could mean any of several others: those others.
    rivals: tuple["Cluster", ...] = ()

    @property
    def mentions(self) -> list[Mention]:
        return [mention for variant in self.variants for mention in variant.mentions]


def cluster(mentions: Sequence[Mention]) -> list[Cluster]:
    """Fullest spellings first, so that a short one meets everything that it could stand for."""
    variants: dict[str, Variant] = {}
    for mention in mentions:
        variants.setdefault(mention.key, Variant(mention.key)).mentions.append(mention)
    clusters: list[Cluster] = []
    by_word: dict[str, list[Cluster]] = defaultdict(list)
    names = (
        each
        for each in variants.values()
        if not (_is_one_of_a_people(each, variants) or _is_run_together(each, variants))
    )
    for variant in sorted(names, key=_fullness, reverse=True):
        near = dict.fromkeys(each for word in variant.core for each in by_word[word])
        meant = [each for each in near if any(_shortens(variant, full) for full in each.variants)]
        meant = [each for each in meant if not any(_differ(variant, other) for other in each.variants)]
        if len(meant) == 1 and not _is_unsafe(variant, meant[0], list(near)):
            home = meant[0]
            home.variants.append(variant)
        else:
            home = Cluster([variant], rivals=tuple(meant) if len(meant) > 1 else ())
            clusters.append(home)
        for word in variant.core:
            by_word[word].append(home)
    return clusters


def _is_one_of_a_people(variant: Variant, variants: dict[str, Variant]) -> bool:
    people = variants.get(f"{variant.key}s")
    if people is None or not people.has_article or len(people.mentions) <= len(variant.mentions):
        return False
    return not any(
        each.span.root.dep_ == "nsubj" and each.before not in ("the", "a", "an") for each in variant.mentions
    )


def _is_run_together(variant: Variant, variants: dict[str, Variant]) -> bool:
    """Two names that once happened to meet, as in "the Tower Ansa had built"."""
    first, _, rest = variant.key.partition(" ")
    if len(variant.mentions) > 1 or not variant.has_article or first not in variants or rest not in variants:
        return False
    return cues.kind_of_noun(first) != "CHARACTER" and not variants[rest].has_article


def _fullness(variant: Variant) -> tuple[int, ...]:
    size = len(variant.core) + bool(variant.tail)
    return size, bool(variant.tail), len(variant.titles - _ANY_MAN), len(variant.titles), len(variant.key)


def _shortens(short: Variant, full: Variant) -> bool:
    if full.tail and not short.tail and short.core == [full.tail.removesuffix("s"), *full.core]:
        return True  # The Hall of Mirrors is the Mirror Hall.
    if short.tail not in ("", full.tail):
        return False
    if short.core == full.core:
        return True
    if not short.titles & cues.ROYAL_TITLES <= full.titles:
        return False
    size = len(short.core)
    is_person = all(each.kind in ("CHARACTER", None) for each in (short, full))
    if short.core == full.core[-size:]:
        # York is not New York, though the Tower may be the Glass Tower.
        return short.has_article or bool(short.tail) or (is_person and full.votes["CHARACTER"] > 0)
    if not is_person or full.has_article or short.has_article or not full.votes["CHARACTER"]:
        return False
    if full.kind is None and cues.kind_of_noun(full.core[-1]) not in ("CHARACTER", None):
        return False  # Orm Harbour is named after Orm.
    return short.core == full.core[:size] or short.core == [full.core[0], full.core[-1]]


def _differ(short: Variant, other: Variant) -> bool:
    if short.kind and other.kind and short.kind != other.kind:
        is_namesake = short.titles != other.titles and not short.has_article and not other.has_article
        if is_namesake or short.core[-1] != other.core[-1]:
            return True
    if "mrs" in other.titles and not short.titles and short.core[-1] == other.core[-1] and short.gender != "she":
        return True  # Without its title, the name may be her husband's.
    if not (short.titles and other.titles):
        return False
    if short.titles & cues.FEMALE_TITLES != other.titles & cues.FEMALE_TITLES:
        return True
    ranks, other_ranks = short.titles - _ANY_MAN, other.titles - _ANY_MAN
    return bool(ranks and other_ranks and not ranks & other_ranks) and ranks | other_ranks != _LEARNED


def _is_unsafe(short: Variant, home: Cluster, near: list[Cluster]) -> bool:
    """Whether "Mr Roe" or "Mrs Roe" could as well be a relative of the one Roe who has a given name."""
    gendered = short.titles & (cues.MALE_TITLES | cues.FEMALE_TITLES)
    if not gendered or any(each.titles & gendered or each.core == short.core for each in home.variants):
        return False
    if short.core[-1] != home.variants[0].core[-1]:
        return False
    genders = {each.gender for each in home.variants} - {None}
    return "mrs" in gendered or genders != {short.gender} or sum(not each.rivals for each in near) > 1
