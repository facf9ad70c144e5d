"""Claims as sentences, in the names of a view."""

from collections.abc import Callable

from graph.canon.claims import Claim, Name, Placement, Relationship, State

_COUNTED = {"ALLY_OF": "an", "ENEMY_OF": "an", "MEMBER_OF": "a", "RIVAL_OF": "a", "FRIEND_OF": "a"}


def sentence(claim: Claim, name: Callable[[str], str]) -> str:
    if not needs_names(claim):
        return str(claim.text)
    if claim.subject is None:
        return f"The world's {claim.key.replace('_', ' ')} is {claim.value.rstrip('.')}."
    subject = name(claim.subject)
    match claim:
        case Name() if claim.text == subject:
            return f"The name is {claim.text}."
        case Name():
            return f"{subject} {'is also known as' if claim.is_alias else 'was named'} {claim.text}."
        case Placement():
            return f"{subject} is in {name(claim.object)}." if claim.object else f"{subject} is not in anything."
        case Relationship():
            return f"{subject} {_verb(claim)} {name(claim.object)}."
        case _:
            return f"{subject}'s {claim.key.replace('_', ' ')} is {claim.value.rstrip('.')}."


def needs_names(claim: Claim) -> bool:
    return isinstance(claim, Name | Placement | Relationship | State)


def _verb(claim: Relationship) -> str:
    words = str(claim.text).split()
    if claim.type in _COUNTED:
        return f"is {_COUNTED[claim.type]} {claim.text}"
    # "owns", "works for" and "betrayed" are verbs already; "married to" and "mother of" need one.
    is_verb = (words[0].endswith("s") and not words[0].endswith(("ss", "us"))) or len(words) == 1
    return str(claim.text) if is_verb else f"is {claim.text}"
