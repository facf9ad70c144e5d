"""Claims as sentences, in the names of a view."""

import re
from collections.abc import Callable

from graph.canon.claims import Claim, Name, Placement, Relationship, State

_COUNTED = {
    "ALLY_OF": ("is an ally of", "are allies of"),
    "ENEMY_OF": ("is an enemy of", "are enemies of"),
    "MEMBER_OF": ("is a member of", "are members of"),
    "RIVAL_OF": ("is a rival of", "are rivals of"),
    "FRIEND_OF": ("is a friend of", "are friends of"),
}
# "The Ringers" and "The Sons of Ash", but not "James", "The Abyss" or "The Lord of Tides".
_PLURAL = re.compile(r"the (?:(?!of |the )\S+ )*\w+[^\Wsuiao]s(?: of .+)?", re.IGNORECASE)


def sentence(claim: Claim, name: Callable[[str], str]) -> str:
    if not needs_names(claim):
        return str(claim.text)
    if claim.subject is None:
        return f"The world's {claim.key.replace('_', ' ')} is {claim.value.rstrip('.')}."
    subject = name(claim.subject)
    is_plural = takes_a_plural(subject)
    be, was, whose = ("are", "were", f"{subject}'") if is_plural else ("is", "was", f"{subject}'s")
    match claim:
        case Name() if claim.text == subject:
            return f"The name is {claim.text}."
        case Name():
            return f"{subject} {f'{be} also known as' if claim.is_alias else f'{was} named'} {claim.text}."
        case Placement():
            return f"{subject} {be} {f'in {name(claim.object)}' if claim.object else 'not in anything'}."
        case Relationship():
            return f"{subject} {_verb(claim, is_plural)} {name(claim.object)}."
        case _:
            return f"{whose} {claim.key.replace('_', ' ')} is {claim.value.rstrip('.')}."


def takes_a_plural(name: str) -> bool:
    return len(name) < 100 and bool(_PLURAL.fullmatch(name))


def needs_names(claim: Claim) -> bool:
    return isinstance(claim, Name | Placement | Relationship | State)


def _verb(claim: Relationship, is_plural: bool) -> str:
    if claim.type in _COUNTED:
        return _COUNTED[claim.type][is_plural]
    first, *rest = str(claim.text).split()
    # "owns", "works for" and "betrayed" are verbs already; "married to" and "mother of" need one.
    if first.endswith("s") and not first.endswith(("ss", "us")):
        return " ".join([_of_many(first) if is_plural else first, *rest])
    return f"{'are' if is_plural else 'is'} {claim.text}" if rest else first


def _of_many(verb: str) -> str:
    irregular = {"is": "are", "has": "have", "was": "were"}
    return irregular.get(verb) or re.sub(r"(?:(?<=ss|ch|sh|.x|.o)e)?s$", "", re.sub(r"(?<=..)ies$", "y", verb))
