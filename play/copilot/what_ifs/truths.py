"""Secrets that are lost or come out, and contradictions that arise."""

from collections import defaultdict
from collections.abc import Iterator

from graph.canon.claims import Claim, Name
from graph.contradictions.scopes import Scope, report_of
from graph.store.database import Database
from play.copilot.what_ifs.contrasts import Contrast
from play.copilot.what_ifs.reports import Consequence
from play.copilot.what_ifs.reports import ConsequenceKind as Kind
from play.copilot.what_ifs.reports import ConsequenceTerm as Term


def secrets(both: Contrast) -> Iterator[Consequence]:
    """Those with the same fate are told together."""
    alike: defaultdict[tuple[Term, str], list[Claim]] = defaultdict(list)
    for was in both.before.claims.values():
        now = both.after.claims.get(was.uid)
        if now and not isinstance(was, Name) and (fate := _fate(both, was, now)):
            alike[fate].append(was)
    for (term, wording), claims in alike.items():
        count = f"{len(claims):,} secrets" if claims[1:] else "a secret"
        text = f"{wording} {count}{', such as' * bool(claims[1:])}: {both.said(claims[0])}"
        yield both.follows(term, Kind.SECRET, text, *claims)


def _fate(both: Contrast, was: Claim, now: Claim) -> tuple[Term, str] | None:
    knew, know = was.audience_at(both.before.view.at), now.audience_at(both.after.view.at)
    if not knew.secret:
        return None
    if not know.secret:
        return Term.IMMEDIATE, "Everyone learns"
    if told := both.in_order(know.characters - knew.characters - both.merged):
        return Term.IMMEDIATE, f"Word reaches {both.names(told)} of"
    living = both.in_order(filter(both.after.stands, know.characters))
    dead = [uid for uid in both.lost if uid in knew.characters]
    if dead and not living:
        return Term.IMMEDIATE, f"Without {both.names(dead)}, nobody living knows"
    if dead and len(living) == 1:
        return Term.LONG, f"Only {both.names(living)} is left to know"
    return None


def contradictions(database: Database, both: Contrast) -> Iterator[Consequence]:
    before, after = (report_of(database, Scope(each.view)).findings for each in (both.before, both.after))
    for findings, others, opening in ((after, before, "A new contradiction"), (before, after, "A contradiction goes")):
        known = {each.uid for each in others}
        for each in (each for each in findings if each.uid not in known):
            text = f"{opening}: {each.message} Compare “{both.said(each.older)}” with “{both.said(each.newer)}”"
            yield both.follows(Term.IMMEDIATE, Kind.CONTRADICTION, text, *each.claims, *each.entities)
