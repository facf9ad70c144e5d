"""Model-labelled narration. In a file of lines, G gives the claim away, C contradicts it, and P passes."""

from pathlib import Path

from nlp.screening import Offence, Party, Screen, Watched
from nlp.screening.watched import Named, Placed, Related, Told, Valued

LABELS = {"G": Offence.GIVES_AWAY, "C": Offence.CONTRADICTS, "P": None}


def party(names):
    """`Mira Vane/the Wren` is a person with an alias, and `*Black Key` is no person."""
    return Party(names, tuple(names.lstrip("*").split("/")), is_person=names[0] != "*")


def saying(kind, first, *rest):
    subject = party(first) if first else None
    match kind:
        case "state":
            return Valued(subject, *rest)
        case "tie":
            return Related(subject, rest[0], party(rest[1]))
        case "place":
            return Placed(subject, party(rest[0]), tuple(rest[1:]))
        case "name":
            return Named(subject, rest[0], is_familiar=bool(rest[1:]))
    return Told(rest[0], subject, tuple(map(party, rest[1:])))


def lines(name):
    """Each line's claim, which is secret and holds, then its text and its label."""
    for line in Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("# "):
            watched = Watched(line[2:], saying(*(part.strip() for part in line[2:].split("|"))))
        elif line:
            yield watched, line[2:], LABELS[line[0]]


def offence(watched, text):
    breach = Screen([watched]).check(text)
    return breach and breach.offence
