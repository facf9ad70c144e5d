"""Which spellings in one source are one name. A duplicate is cheaper to mend than a false merge."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from nlp.extraction import cues
from nlp.extraction.kinship import differ, is_unsafe, likely_gender, shortens
from nlp.extraction.mentions import Mention
from nlp.extraction.spellings import PRONOUN_GENDERS as PRONOUN_GENDERS
from nlp.extraction.spellings import Variant
from nlp.extraction.values import KnownEntity

# A short form that so many names share is nobody's, and looking through them all would take long.
_MOST_RIVALS = 60
_DOMINANT = 4


@dataclass(eq=False)
class Cluster:
    variants: list[Variant]
    # For a short form that could mean any of several others: those others.
    rivals: tuple["Cluster", ...] = ()

    @property
    def mentions(self) -> list[Mention]:
        return [mention for variant in self.variants for mention in variant.mentions]

    @property
    def size(self) -> int:
        return sum(len(variant.mentions) for variant in self.variants)

    @property
    def known(self) -> list[KnownEntity]:
        """Those in canon that have each of its known spellings."""
        holders = [variant.known for variant in self.variants if variant.known]
        return [entity for entity in (holders or [()])[0] if all(entity in each for each in holders)]


def cluster(variants: Mapping[str, Variant]) -> list[Cluster]:
    """Fullest spellings first, so that a short one meets everything that it could stand for."""
    clusters: list[Cluster] = []
    by_word: dict[str, dict[Cluster, None]] = defaultdict(dict)
    by_holder: dict[KnownEntity, Cluster] = {}
    names = (each for each in variants.values() if each.known or not _is_accident(each, variants))
    for variant in sorted(names, key=_fullness, reverse=True):
        near = list(_first(min((by_word[word] for word in _words(variant)), key=len)))
        meant = list({by_holder[each]: None for each in variant.known if each in by_holder})
        meant = meant or _meant(variant, near, variants)
        if len(meant) > 1:
            meant = _likeliest(variant, meant, variants)
        if len(meant) == 1 and not _is_risky(variant, meant[0], near, variants):
            home = meant[0]
            home.variants.append(variant)
        else:
            home = Cluster([variant], rivals=tuple(meant) if len(meant) > 1 else ())
            clusters.append(home)
        for word in _words(variant) | variant.titles:
            by_word[word][home] = None
        if len(variant.known) == 1:
            by_holder[variant.known[0]] = home
    return clusters


def _first(clusters: Iterable[Cluster]) -> Iterable[Cluster]:
    return (each for each, _ in zip(clusters, range(_MOST_RIVALS), strict=False))


def _words(variant: Variant) -> set[str]:
    return {word.removesuffix("s") for word in (*variant.core, *variant.tail.split()) if len(word) > 1} or {variant.key}


def _meant(variant: Variant, near: list[Cluster], variants: Mapping[str, Variant]) -> list[Cluster]:
    meant = [each for each in near if any(shortens(variant, full) for full in each.variants)]
    meant = [each for each in meant if not any(differ(variant, other) for other in each.variants)]
    if variant.titles and variant.gender and len(meant) > 1:
        meant = [each for each in meant if likely_gender(each.variants, variants) == variant.gender]
    return [each for each in meant if not (variant.known and each.known)]


def _likeliest(short: Variant, meant: list[Cluster], variants: Mapping[str, Variant]) -> list[Cluster]:
    """Of several that a bare name could mean, the one that a reader would take it for."""
    if short.has_article or short.titles or short.known:
        return meant
    # It is men whom books call by their surnames.
    if any(short.core[-1] == each.variants[0].core[-1] for each in meant):
        men = [each for each in meant if likely_gender(each.variants, variants) == "he"]
        meant = men if men and short.gender != "she" else meant
    meant = [each for each in meant if not each.rivals] or meant
    first, *others = sorted(meant, key=lambda each: -each.size)
    return [first] if first.size >= _DOMINANT * sum(each.size for each in others) else meant


def _is_risky(variant: Variant, home: Cluster, near: list[Cluster], variants: Mapping[str, Variant]) -> bool:
    if variant.known and home.known:
        return False
    if len(near) == _MOST_RIVALS:
        return True
    namesakes = [each.variants for each in near if each is not home and not each.rivals]
    return is_unsafe(variant, home.variants, namesakes, variants)


def _is_accident(variant: Variant, variants: Mapping[str, Variant]) -> bool:
    return _is_one_of_a_people(variant, variants) or _is_run_together(variant, variants)


def _is_one_of_a_people(variant: Variant, variants: Mapping[str, Variant]) -> bool:
    people = variants.get(f"{variant.key}s")
    if people is None or not people.has_article or len(people.mentions) <= len(variant.mentions):
        return False
    return not any(
        each.span.root.dep_ == "nsubj" and each.before not in ("the", "a", "an") for each in variant.mentions
    )


def _is_run_together(variant: Variant, variants: Mapping[str, Variant]) -> bool:
    """Two names that once happened to meet, as in "the Tower Ansa had built"."""
    first, _, rest = variant.key.partition(" ")
    if len(variant.mentions) > 1 or not variant.has_article or first not in variants or rest not in variants:
        return False
    return cues.kind_of_noun(first) != "CHARACTER" and not variants[rest].has_article


def _fullness(variant: Variant) -> tuple[int, ...]:
    size = len(variant.core) + len(variant.tail.split())
    return size, bool(variant.tail), len(variant.titles - {"mr", "master"}), len(variant.titles), len(variant.key)
