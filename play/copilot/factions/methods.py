"""How a method reads as a deed, whether it is done in secret, and whether a faction's refusals rule it out."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import regex

from graph.goals.goal import GoalAim
from nlp.names import fold


@dataclass(frozen=True)
class Family:
    # The words for all of it. Whoever refuses one of these refuses every method of the family.
    names: tuple[str, ...]
    stems: str
    # Each in the past tense, so that it agrees with any name, from the most cautious to the boldest.
    deeds: tuple[str, ...]
    is_covert: bool = False

    def has(self, method: str) -> bool:
        return fold(method) in self.names or bool(regex.search(rf"\b(?:{self.stems})", fold(method)))


_FAMILIES = (
    Family(
        ("violence", "force", "bloodshed"),
        r"violen|war\b|warfare|raid|murder|assassin|kill|conquest|sieg|tortur|fight|militar|arms\b|brut",
        (
            "made a show of force",
            "sent hard men round",
            "came to open blows",
            "struck with every hand that could be spared",
        ),
    ),
    Family(
        ("sabotage",),
        "sabot|arson|vandal|wreck",
        (
            "sought out the weak points",
            "did some quiet damage by night",
            "made a wrecking look like an accident",
            "struck at several weak points at once",
        ),
        is_covert=True,
    ),
    Family(
        ("subterfuge", "deceit", "deception", "stealth", "intrigue", "trickery"),
        r"subterfug|dece[ip]|stealth|intrigu|trick|spy|spies|espionage|infiltrat|theft|steal|thiev|blackmail|forger|smuggl|poison|assassin|brib|lies\b|lying|secre",
        ("set watchers", "planted an informer", "sent an agent under a false name", "sprang a long-laid trap"),
        is_covert=True,
    ),
    Family(
        ("diplomacy", "negotiation", "persuasion"),
        "diploma|negotiat|persua|bargain|treat(?:y|ies)",
        ("sounded out the waverers", "sent envoys", "called in old favours", "put final terms on the table"),
    ),
    Family(
        ("commerce", "trade", "money"),
        "commerc|trad(?:e|ing)|money|buying",
        ("opened a line of credit", "bought up debts", "outbid all comers", "emptied the treasury"),
    ),
    Family(
        ("propaganda", "rumour", "rumor", "rumours", "rumors", "spreading alarm"),
        "propagand|rumou?r|slander|gossip",
        ("started a whisper", "put a story about", "had pamphlets handed round", "stirred up a crowd"),
    ),
)
_PLAIN = ("relied on {}", "kept on with {}", "made a fresh push by {}", "staked everything on {}")
# For a goal that names no method. None of them sheds blood, since nobody said that it would.
_USUAL = {
    GoalAim.GAIN: ("diplomacy", "commerce", "subterfuge"),
    GoalAim.DESTROY: ("subterfuge", "sabotage", "propaganda"),
    GoalAim.OPPOSE: ("propaganda", "diplomacy", "subterfuge"),
    GoalAim.PROTECT: ("vigilance", "diplomacy"),
    GoalAim.SUPPORT: ("diplomacy", "commerce"),
}


def is_refused(method: str, refusals: Collection[str]) -> bool:
    refused = set(map(fold, refusals))
    return fold(method) in refused or any(each.has(method) and refused.intersection(each.names) for each in _FAMILIES)


def open_to(aim: GoalAim, methods: Iterable[str], refusals: Collection[str]) -> list[str]:
    """A goal's own methods, or with none the usual ones, less what any of the faction's goals refuses."""
    return [each for each in list(methods) or _USUAL[aim] if not is_refused(each, refusals)]


def is_covert(method: str) -> bool:
    return any(each.is_covert and each.has(method) for each in _FAMILIES)


def deeds_of(method: str, refusals: Collection[str]) -> list[str]:
    """A narrower method keeps its own words, and so does one of whose family some part is refused."""
    family = next((each for each in _FAMILIES if fold(method) in each.names), None)
    if family and not any(map(family.has, refusals)):
        return list(family.deeds)
    return [each.format(method) for each in _PLAIN]
