"""Where another way to a conclusion could come from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from graph.errors import quoted
from graph.library.traits import EntityKind
from graph.mysteries.cases import Case, ClueKind, Conclusion
from nlp.articles import with_small_articles
from play.copilot.grounds import Ground
from play.copilot.mysteries.clues import ClueStatus, Traced
from play.copilot.mysteries.ways import WAYS_NEEDED, Way
from play.copilot.outlines.footing import Figure, Footing


@dataclass(frozen=True)
class Suggestion:
    text: str
    holder: Figure | None = None
    grounds: Sequence[Ground] = ()


def suggestions(
    footing: Footing,
    case: Case,
    conclusion: Conclusion,
    clues: Sequence[Traced],
    ways: Sequence[Way],
    investigators: Sequence[Figure],
) -> list[Suggestion]:
    """First the clues that are written but not yet in canon, and then new holders for what would still be short."""
    honest = [each for each in clues if each.clue.kind is not ClueKind.RED_HERRING]
    taken = {each.uid for each in (*investigators, *(way.source for way in ways)) if each}
    found: list[Suggestion] = []
    for each in (each for each in honest if each.status in (ClueStatus.WAITING, ClueStatus.UNPLACED)):
        holder = next(
            (it for it in each.holders if it.uid not in taken and (each.clue.in_remains or not it.fate)), None
        )
        if holder or each.clue.kind is ClueKind.FLOATING:
            taken.update([holder.uid] if holder else [])
            act = "Commit the review that places" if each.review else "Place"
            found.append(Suggestion(f"{act} {quoted(each.clue.name)}.", holder))
    if (short := WAYS_NEEDED - len(ways) - len(found)) <= 0:
        return found
    # The guilty know best, and are the last to tell.
    taken |= {footing.figure(each.entity).uid for each in case.suspects if each.is_culprit and each.entity}
    fresh: dict[str, Suggestion] = {}
    for holder, why, ground in _candidates(footing, case, conclusion, honest):
        if not (holder.fate or holder.uid in taken):
            fresh.setdefault(
                holder.uid, Suggestion(with_small_articles(f"Put a clue with {holder.name}, {why}."), holder, [ground])
            )
        if len(fresh) > short:
            break
    floating = [Suggestion("Add a floating clue, to turn up wherever they look.")] if len(fresh) < short else []
    return [*found, *fresh.values(), *floating]


def _candidates(
    footing: Footing, case: Case, conclusion: Conclusion, clues: Sequence[Traced]
) -> Iterator[tuple[Figure, str, Ground]]:
    """Those who know, and then those who are tied to whom and what it concerns."""
    secrets = [(uid, "the truth") for uid in case.rests_on]
    secrets += [(each.clue.secret or "", quoted(each.clue.name)) for each in clues]
    standing = [(claim, what) for uid, what in secrets if (claim := footing.standing(uid))]
    knowers = [
        (uid, claim, what) for claim, what in standing for uid in claim.audience_at(footing.view.heard).characters
    ]
    footing.meet(uid for uid, _, _ in knowers)
    for uid, claim, what in sorted(knowers, key=lambda each: (each[2] != "the truth", footing.name(each[0]))):
        yield footing.figure(uid), f"who knows {what}", footing.ground(claim)
    concerned = [
        *conclusion.about,
        *(uid for claim, _ in standing for uid in claim.entities),
        *(each.entity for each in case.suspects if each.is_culprit and each.entity),
        *(each.uid for clue in clues if clue.status is ClueStatus.LOST for each in clue.holders),
    ]
    centres = [each.uid for each in footing.figures(concerned) if each.kind]
    tied = _tied(footing, centres)
    yield from (each for each in tied if each[0].kind == EntityKind.CHARACTER)
    # A faction cannot be questioned, but its people can.
    factions = [figure.uid for figure, _, _ in tied if figure.kind == EntityKind.FACTION]
    people = (each for each in _tied(footing, factions) if each[0].kind == EntityKind.CHARACTER)
    yield from (each for each in people if each[0].uid not in centres)
    yield from (each for each in tied if each[0].kind in (EntityKind.LOCATION, EntityKind.ITEM))


def _tied(footing: Footing, centres: Sequence[str]) -> list[tuple[Figure, str, Ground]]:
    found = []
    for tie in footing.ties(centres):
        for uid, centre in (tie.entities, tie.entities[::-1]):
            if uid not in centres:
                which = "who" if (figure := footing.figure(uid)).kind == EntityKind.CHARACTER else "which"
                found.append((figure, f"{which} is tied to {footing.name(centre)}", footing.ground(tie)))
    return found
