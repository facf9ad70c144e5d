"""Ally and enemy at once."""

from collections import defaultdict
from collections.abc import Iterator

import regex

from graph.canon.claims import Claim
from graph.contradictions.dossier import Dossier, Sieve
from graph.contradictions.findings import ContradictionRule, Finding
from graph.contradictions.spans import meetings, since

_ALLIED = r"(?:IS_|HAS_)?(?:AN_)?(?:SWORN_)?(?:ALLY|ALLIES|ALLIED|(?:IN_)?ALLIANCE)(?:_OF|_WITH|_TO)?"
_HOSTILE = (
    r"(?:IS_|HAS_)?(?:AN?_)?(?:SWORN_|ARCH_?)?"
    r"(?:ENEMY|ENEMIES|FOES?|NEMESIS|HOSTILE|HATES|(?:AT_)?WAR|FEUDS)(?:_OF|_WITH|_TO|_TOWARDS?)?"
)
_SIDES = Sieve(RELATIONSHIP=f"{_ALLIED}|{_HOSTILE}")
_IS_ALLIED = regex.compile(_ALLIED).fullmatch


def allies_and_enemies(dossier: Dossier) -> Iterator[Finding]:
    pairs: dict[tuple[str, ...], list[Claim]] = {_pair(each): [] for each in dossier.leads(_SIDES)}
    for uid, ties in dossier.about((pair[0] for pair in pairs), _SIDES).items():
        for tie in ties:
            if (pair := _pair(tie))[0] == uid and pair in pairs:
                pairs[pair].append(tie)
    torn = defaultdict(list)
    for pair, ties in pairs.items():
        for one, other in meetings(dossier.spans(ties)) if ties[1:] else ():
            if bool(_IS_ALLIED(one.claim.type)) != bool(_IS_ALLIED(other.claim.type)):
                torn[pair].append((one, other))
    dossier.entities(uid for pair in torn for uid in pair)
    for pair, clashes in torn.items():
        message = f"{' and '.join(sorted(map(dossier.name, pair)))} are allies and enemies at once."
        for one, other in clashes:
            yield Finding(ContradictionRule.ALLY_AND_ENEMY, one.claim, other.claim, message, since(one, other))


def _pair(tie: Claim) -> tuple[str, ...]:
    return tuple(sorted(tie.entities))
