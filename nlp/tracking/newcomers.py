"""Windows are read apart, so each may introduce the same entity. Here they become one."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from nlp.names import matches_in_prose, name_key
from nlp.tracking.values import Finding, Shape


def joined(findings: Sequence[Finding]) -> list[Finding | None]:
    """Each finding in its place, or None for one that introduces an entity again."""
    introduced: defaultdict[str, list[Finding]] = defaultdict(list)
    for each in findings:
        if each.shape is Shape.ENTITY:
            introduced[name_key(each.about[0])].append(each)
    first = {key: _agreed(its) for key, its in introduced.items()}
    stands_for = _other_names(findings, first)

    def meant(mention: str) -> str:
        while name_key(mention) in stands_for:
            mention = stands_for[name_key(mention)]
        return first[name_key(mention)].about[0] if name_key(mention) in first else mention

    def placed(finding: Finding) -> Finding | None:
        if finding.shape is not Shape.ENTITY:
            return replace(finding, about=tuple(map(meant, finding.about)))
        key = name_key(finding.about[0])
        return first[key] if finding is introduced[key][0] and key not in stands_for else None

    return list(map(placed, findings))


def parts_of_others(entities: Sequence[Finding]) -> set[str]:
    """The new names that may be short for another of their kind, with nothing to say whether they are."""
    by_word: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for each in entities:
        for word in name_key(each.about[0]).split():
            by_word[each.label, word].append(each.about[0])
    return {
        name
        for name, kind in ((each.about[0], each.label) for each in entities)
        for other in by_word[kind, name_key(name).partition(" ")[0]]
        if len(name_key(other)) > len(name_key(name)) and matches_in_prose(name, other)
    }


def _agreed(introductions: Sequence[Finding]) -> Finding:
    """The first, with the kind that most windows gave it."""
    votes: Counter[str] = Counter(each.label for each in introductions)
    surest = max(introductions, key=lambda each: (votes[each.label], each.confidence))
    return replace(introductions[0], label=surest.label, confidence=surest.confidence)


def _other_names(findings: Sequence[Finding], first: dict[str, Finding]) -> dict[str, str]:
    """For a new name that another window gives as the alias of just one entity, that entity."""
    holders: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for each in findings:
        if each.shape is Shape.ALIAS and name_key(each.text) in first:
            holders[name_key(each.text)][name_key(each.about[0])] = each.about[0]
    stands_for: dict[str, str] = {}
    # The shorter name gives way, where each is said to be the other's alias.
    for key in sorted(holders, key=len):
        (holder, *others) = holders[key].values()
        root = name_key(holder)
        while root in stands_for:
            root = name_key(stands_for[root])
        if not others and root != key and first.get(root, first[key]).label == first[key].label:
            stands_for[key] = holder
    return stands_for
