"""Which spellings in one source are one name. A duplicate is cheaper to mend than a false merge."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

from nlp.extraction import cues
from nlp.extraction.kinship import differ, is_unsafe, likely_gender, may_be_one, shortens, shown_genders
from nlp.extraction.mentions import Mention
from nlp.extraction.spellings import PRONOUN_GENDERS as PRONOUN_GENDERS
from nlp.extraction.spellings import Variant
from nlp.extraction.values import KnownEntity

# A short form that so many names share is nobody's, and looking through them all would take long.
_MOST_RIVALS = 60
# A short form goes to the one of several who is mentioned this often, and this many times as often as the rest.
_MUCH_USED, _DOMINANT = 10, 3
_LITTLE_USED = 3


@dataclass(eq=False)
class Cluster:
    variants: list[Variant]
    # For a short form that could mean any of several others: those others.
    rivals: tuple["Cluster", ...] = ()
    # The one that it would have joined, were it not as likely to be a relative's name.
    relative: "Cluster | None" = None
    # It is little used, and may be a better-known person under another name.
    is_doubled: bool = False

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


def cluster(variants: Mapping[str, Variant], same: Iterable[tuple[str, str]]) -> list[Cluster]:
    """Fullest spellings first, so that a short one meets everything that it could stand for.

    `same` pairs the keys that the text says are one.
    """
    clusters: list[Cluster] = []
    by_word: dict[str, dict[Cluster, None]] = defaultdict(dict)
    by_holder: dict[KnownEntity, Cluster] = {}
    names = (each for each in variants.values() if each.known or not _is_accident(each, variants))
    for variant in sorted(names, key=_fullness, reverse=True):
        fewest = min((by_word[word] for word in _words(variant)), key=len)
        near = list(islice(fewest, _MOST_RIVALS))
        meant = list({by_holder[each]: None for each in variant.known if each in by_holder})
        is_settled = bool(meant)
        meant = meant or (near if len(near) == _MOST_RIVALS else _meant(variant, near, variants))
        if len(meant) == 1 and (is_settled or not _is_risky(variant, meant[0], near, variants)):
            home = meant[0]
            home.variants.append(variant)
        else:
            home = Cluster([variant], relative=meant[0]) if len(meant) == 1 else Cluster([variant], tuple(meant))
            clusters.append(home)
        for word in _words(variant) | variant.titles:
            by_word[word][home] = None
        if len(variant.known) == 1:
            by_holder[variant.known[0]] = home
    _join(clusters, same)
    clusters = [each for each in clusters if each.variants and not _joins_the_likeliest(each)]
    clusters = [each for each in clusters if not _joins_its_relative(each)]
    _mark_doubles(clusters)
    return clusters


def _words(variant: Variant) -> set[str]:
    return {word.removesuffix("s") for word in (*variant.core, *variant.tail.split()) if len(word) > 1} or {variant.key}


def _meant(variant: Variant, near: list[Cluster], variants: Mapping[str, Variant]) -> list[Cluster]:
    meant = [each for each in near if any(shortens(variant, full) for full in each.variants)]
    meant = [each for each in meant if not any(differ(variant, other) for other in each.variants)]
    meant = [each for each in meant if not (variant.known and each.known) and not variant.is_an_adjective]
    if len(meant) < 2:
        return meant
    if titled := [each for each in meant if any(variant.titles & other.titles for other in each.variants)]:
        return titled
    is_surname = not variant.has_article and all(variant.core[-1] == each.variants[0].core[-1] for each in meant)
    # It is men whom books call by their surnames alone.
    gender = variant.gender if variant.titles else "he" if is_surname and variant.gender != "she" else None
    return [each for each in meant if gender and likely_gender(each.variants, variants) == gender] or meant


def _is_risky(variant: Variant, home: Cluster, near: list[Cluster], variants: Mapping[str, Variant]) -> bool:
    namesakes = [each.variants for each in near if each is not home and not each.rivals]
    return is_unsafe(variant, home.variants, namesakes, variants)


def _join(clusters: list[Cluster], same: Iterable[tuple[str, str]]) -> None:
    homes = {variant.key: each for each in clusters for variant in each.variants}
    for keys in same:
        first, second = map(homes.get, keys)
        if not first or not second or first is second or (first.known and second.known) or second.rivals:
            continue
        homes.update((variant.key, first) for variant in second.variants)
        first.variants += second.variants
        second.variants = []


def _joins_the_likeliest(short: Cluster) -> bool:
    """A reader takes an ambiguous name for the one of its bearers whom the story is about."""
    rivals = sorted((each for each in short.rivals if each.variants and not each.rivals), key=lambda each: -each.size)
    if not rivals or short.known or len(short.rivals) == _MOST_RIVALS:
        return False
    first, others = rivals[0].size, sum(each.size for each in rivals[1:])
    if others and (first < _DOMINANT * others or first + short.size < 2 * _MUCH_USED):
        return False
    is_a_sort = short.variants[0].has_article and any(each.variants[0].tail for each in rivals)
    if is_a_sort or any(differ(ours, theirs) for ours in short.variants for theirs in rivals[0].variants):
        return False  # "The Witch" is whichever witch is at hand.
    rivals[0].variants += short.variants
    short.variants = []
    return True


def _joins_its_relative(short: Cluster) -> bool:
    """Over a whole book, two of one family would both be talked of."""
    other = short.relative
    if other is None or short.known or short.variants[0].gender == "she" or not other.variants:
        return False
    fewer, more = sorted((short.size, other.size))
    genders = {each.gender for each in (*short.variants, *other.variants) if each.titles or len(each.mentions) > 9}
    if more < max(3 * _MUCH_USED, 3 * _DOMINANT * fewer) or genders >= {"he", "she"}:
        return False
    other.variants += short.variants
    short.variants = []
    return True


def _mark_doubles(clusters: list[Cluster]) -> None:
    by_sound: dict[str, list[tuple[Cluster, Variant]]] = defaultdict(list)
    for names in sorted(clusters, key=lambda each: -each.size):
        people = [each for each in names.variants if each.leaning in ("CHARACTER", None)]
        for variant in people:
            for sound in {variant.core[0][:2], variant.core[0][-4:], variant.core[-1][-4:]}:
                if names.size <= _LITTLE_USED and not names.known:
                    alike = (other for other, its in by_sound[sound] if other is not names and may_be_one(variant, its))
                    names.is_doubled |= any(other.size > 1 and _may_share_a_gender(names, other) for other in alike)
                if len(by_sound[sound]) < _MOST_RIVALS:
                    by_sound[sound].append((names, variant))


def _may_share_a_gender(first: Cluster, second: Cluster) -> bool:
    ours, theirs = shown_genders(first.variants), shown_genders(second.variants)
    return not (ours and theirs and ours.isdisjoint(theirs))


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
