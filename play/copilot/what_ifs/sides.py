"""Alliances and blocs that shift, and quarrels that begin or end."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from graph.canon.claims import Claim
from graph.goals.analysis import analyses
from graph.goals.findings import Finding, claims_of
from graph.network.balance import TriangleKind, Triangles
from graph.network.changes import Comparison, compare
from graph.network.groups import find_blocs
from graph.network.networks import Network, read_network
from graph.network.scope import FRIENDLY, HOSTILE, RollUp, Scope
from graph.network.ties import Stance, Tie
from graph.store.database import Database
from play.copilot.what_ifs.contrasts import Contrast
from play.copilot.what_ifs.pictures import Picture
from play.copilot.what_ifs.reports import Consequence
from play.copilot.what_ifs.reports import ConsequenceKind as Kind
from play.copilot.what_ifs.reports import ConsequenceTerm as Term

_MOST_TRIANGLES = 50
# Under this strength, a finding of the goal analysis is a remote chance.
_WORTH_TELLING = 0.3
_STANCES = {Stance.FRIENDLY: "allies", Stance.HOSTILE: "enemies", Stance.MIXED: "both allies and enemies"}


def blocs(database: Database, both: Contrast) -> Iterator[Consequence]:
    """Members' ties count as their factions'."""
    networks = compare(database, _network(database, both.before), _network(database, both.after))
    for change in networks.ties:
        network, tie = (networks.after, change.after) if change.after else (networks.before, change.before)
        assert tie
        ends = [network.nodes[end].uid for end in tie.ends]
        was, now = (each and _STANCES.get(each.stance) for each in (change.before, change.after))
        if was != now and all(map(both.after.stands, ends)):
            turn = f"go from {was} to {now}" if was and now else f"are now {now}" if now else f"are no longer {was}"
            bases = _claims(both, filter(None, (change.before, change.after)))
            yield both.follows(Term.IMMEDIATE, Kind.TIE, f"{both.names(ends)} {turn}.", *bases, *ends)
    if networks.ties:
        yield from _moves(both, networks)
        yield from _strains(both, networks)


def _network(database: Database, picture: Picture) -> Network:
    whole = read_network(database, Scope(picture.view, types=FRIENDLY | HOSTILE, roll_up=RollUp.FACTIONS))

    def lasts(tie: Tie) -> bool:
        """The dead keep their relationships in canon, but take no side."""
        ends = (whole.nodes[end].uid for end in tie.ends)
        living = (picture.stands(each.said.subject) and picture.stands(each.said.object) for each in tie.strands)
        return all(map(picture.stands, ends)) and any(living)

    return replace(whole, ties=list(filter(lasts, whole.ties)))


def _claims(both: Contrast, ties: Iterable[Tie]) -> list[Claim]:
    uids = (each.said.uid for tie in ties for each in tie.strands)
    return [both.before.claims[uid] for uid in uids if uid in both.before.claims]


def _moves(both: Contrast, networks: Comparison) -> Iterator[Consequence]:
    before, after = networks.before, networks.after
    old, new = find_blocs(before, weighted=True), find_blocs(after, weighted=True)
    for move in networks.moves(old, new):
        uids = (after.nodes[now].uid if now is not None else before.nodes[was or 0].uid for was, now in move.nodes)
        if not (movers := list(filter(both.after.stands, uids))):
            continue
        left = [before.nodes[each].uid for each in old.groups[move.before - 1]] if move.before else []
        joined = [after.nodes[each].uid for each in new.groups[move.after - 1]] if move.after else []
        left, joined = ([uid for uid in its if uid not in movers and both.after.stands(uid)] for its in (left, joined))
        parts = [f"leave the side of {both.names(left)}"] * bool(left)
        if joined:
            parts.append(f"side with {both.names(joined)}")
        else:
            parts.append("make a bloc of their own" if move.after else "stand alone")
        ties = (tie for tie in after.ties if any(after.nodes[end].uid in movers for end in tie.ends))
        text = f"{both.names(movers)} would {' and '.join(parts)}."
        yield both.follows(Term.SHORT, Kind.BLOC, text, *_claims(both, ties), *movers)


def _strains(both: Contrast, networks: Comparison) -> Iterator[Consequence]:
    after = networks.after
    for triangle in islice(networks.newly_unstable(Triangles(after.ties)), _MOST_TRIANGLES):
        uids = [after.nodes[each].uid for each in triangle.nodes]
        if triangle.kind is TriangleKind.TORN:
            text = (
                f"{both.name(uids[0])} would have to choose between two allies who are enemies: {both.names(uids[1:])}."
            )
        else:
            text = f"{both.names(uids)} are all enemies, so two may unite against the third."
        yield both.follows(Term.LONG, Kind.BLOC, text, *_claims(both, triangle.ties), *uids)


def quarrels(database: Database, both: Contrast) -> Iterator[Consequence]:
    before, after = analyses(database, [both.before.view, both.after.view])

    def only_in(findings: list[Finding], others: list[Finding]) -> Iterator[Finding]:
        known = {frozenset(each.parties) for each in others}
        live = (
            each for each in findings if each.strength >= _WORTH_TELLING and all(map(both.after.stands, each.parties))
        )
        return (each for each in live if frozenset(each.parties) not in known)

    for findings, wording in (
        (only_in(after.conflicts, before.conflicts), "{} are set to clash. {}"),
        (only_in(after.alliances, before.alliances), "{} have a new reason to join forces. {}"),
        (only_in(before.conflicts, after.conflicts), "{} lose their cause to quarrel, which was this: {}"),
    ):
        for each in findings:
            text = wording.format(both.names(each.parties), each.reasons[0].text)
            yield both.follows(Term.LONG, Kind.CONFLICT, text, *claims_of(each.reasons), *each.parties)
