"""Ally and enemy at once."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import regex

from graph.canon.claims import Claim, Fact, Relationship
from graph.canon.entity import Entity
from graph.contradictions.dossier import Dossier, Sieve
from graph.contradictions.findings import ContradictionRule, Finding
from graph.contradictions.spans import meetings, since
from graph.contradictions.ties import are_of_one_time, gave_way, stated

_MANNER = "sworn|close|staunch|loyal|firm|trusted|bitter|mortal|deadly|blood|open|secret|secretly|openly|military|arch"
_BEFORE = rf"(?:IS_|ARE_|HAS_)?(?:IN_)?(?:AN?_|THE_)?(?:(?:{_MANNER.upper()})_?)?"
_AFTER = "(?:_OF|_WITH|_TO|_TOWARDS?|_ON|_AGAINST)?"
_ALLIED = rf"{_BEFORE}(?:ALLY|ALLIES|ALLIED|ALLIANCE|LEAGUE){_AFTER}"
_HOSTILE = (
    rf"{_BEFORE}(?:ENEMY|ENEMIES|ENMITY|FOES?|NEMESIS|HOSTILE|HATES|FEUD(?:S|ING)?|VENDETTA|WARRING|WARS"
    rf"|(?:AT_|WAG(?:ES|ING)_|MAKES_|DECLARE[SD]_)?WAR){_AFTER}"
)
_SIDES = Sieve(
    RELATIONSHIP=f"{_ALLIED}|{_HOSTILE}",
    FACT=r"(?is)(?!.{200}).*(?:ally|allie|alliance|league|enem|foe|nemesis|hostile|\bwar\b|feud).*",
)
_TURNS = Sieve(
    EVENT=r"(?is).*\b(?:betray(?:s|ed)|turn(?:s|ed) (?:on|against)|f[ae]ll(?:s|en)? out"
    r"|double.cross(?:es|ed)|defect(?:s|ed)|(?:switch|chang)\w+ sides|declare[sd]? war|br(?:eaks?|oke) (?:faith )?with"
    r"|(?:ma[kd]e|sign|sw[eo]a?r|agree|seal|conclud|call)\w*(?: \w+){0,3} (?:peace|truce|armistice|cease.?fire)"
    r"|reconcile[sd]?|ma[kd]es? amends|bur(?:y|ies|ied) the hatchet|join(?:s|ed)? forces"
    r"|(?:sets?|puts?|settle[sd]?)(?: aside)? their (?:differences|quarrel|feud)"
    r"|(?:br(?:eak|oke)|end|renounc|dissolv)\w*(?: \w+){1,2} (?:alliance|pact|treaty|war|feud))\b.*"
)
_IS_ALLIED = regex.compile(_ALLIED).fullmatch


def _saying(words: str, verbs: str) -> regex.Pattern[str]:
    """`words` follow "is", and `verbs` need none."""
    be, such = (
        r"(?:is|are|remains?)(?: now| still)?",
        rf"(?:an? |the )?(?:(?:{_MANNER}|old|greatest|worst) )?(?:{words})",
    )
    return regex.compile(
        rf"@ (?:{be} {such}|(?:now |still )?(?:{verbs})) (?:of|with|to|towards?|on|against) #"
        rf"|@ and # (?:{be} {such}|(?:{verbs}))|@ {be}(?: one of| among)? # 's {such}"
        rf"|@ (?:counts?|considers?|regards?) #(?: as| among)?(?: one of)?(?: his| her| its| their)? {such}"
    )


_SAID = {
    True: _saying(
        f"ally|allies|(?:closely |firmly )?allied|in (?:an? )?(?:(?:{_MANNER}) )?alliance|in league",
        f"(?:has|have) an? (?:(?:{_MANNER}) )?alliance",
    ),
    False: _saying(
        f"(?:arch ?)?(?:enemy|enemies)|foes?|nemesis|hostile|feuding|(?:at|waging) (?:(?:{_MANNER}) )?war",
        f"wages? (?:(?:{_MANNER}) )?war",
    ),
}


def allies_and_enemies(dossier: Dossier) -> Iterator[Finding]:
    turns = [] if dossier.focus is None else dossier.leads(_TURNS)
    pairs: dict[tuple[str, ...], list[Claim]] = {
        **{_pair(each): [] for each in dossier.leads(_SIDES) if len(each.entities) == 2},
        **{pair: [] for each in turns for pair in combinations(sorted(each.entities), 2)},
    }
    for uid, ties in dossier.about((pair[0] for pair in pairs), _SIDES).items():
        for tie in ties:
            if (pair := _pair(tie))[0] == uid and pair in pairs:
                pairs[pair].append(tie)
    pairs = {pair: ties for pair, ties in pairs.items() if ties[1:]}
    told = (pair for pair, ties in pairs.items() if any(isinstance(each, Fact) for each in ties))
    entities = dossier.entities(uid for pair in told for uid in pair)
    torn = []
    for pair, ties in pairs.items():
        sides = _sides(ties, entities)
        for one, other in meetings(dossier.spans(each for each in ties if each.uid in sides)):
            if sides[one.claim.uid] != sides[other.claim.uid] and are_of_one_time(one, other):
                torn.append((pair, one, other))
    dossier.entities(uid for pair, _, _ in torn for uid in pair)
    events = dossier.about((pair[0] for pair, _, _ in torn), _TURNS)
    for pair, one, other in torn:
        if not gave_way(one, other, dossier.spans(each for each in events[pair[0]] if pair[1] in each.entities)):
            message = f"{' and '.join(sorted(map(dossier.name, pair)))} are allies and enemies at once."
            yield Finding(ContradictionRule.ALLY_AND_ENEMY, one.claim, other.claim, message, since(one, other))


def _pair(tie: Claim) -> tuple[str, ...]:
    return tuple(sorted(tie.entities))


def _sides(ties: Sequence[Claim], entities: Mapping[str, Entity]) -> dict[str, bool]:
    """True for an alliance. A fact that repeats a relationship is left out, as that has the dates."""
    sides = {each.uid: bool(_IS_ALLIED(each.type)) for each in ties if isinstance(each, Relationship)}
    for side in _SAID.keys() - sides.values():
        sides |= {each.uid: side for each in ties if isinstance(each, Fact) and stated(each, entities, _SAID[side])}
    return sides
