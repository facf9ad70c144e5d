"""What a game's turns propose: by rule, or through the Tracker."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cypher.statements import statement
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_name
from graph.canon.mentions import Mention, near_spellings
from graph.canon.view import View
from graph.connections.models import ModelConnection
from graph.contexts.naming import MOST_CHARACTERS, entities_of, named_in
from graph.games.proposals import Earlier
from graph.store.database import Store, Transaction
from graph.stories.models import Turn
from graph.tracker.briefing import Readership
from graph.tracker.changes import ChangeInput, as_change
from graph.tracker.extracting import as_known, found_in, passage_of
from graph.tracker.holding import holding
from graph.tracker.material import Material
from graph.tracker.models import RunStatus, TrackerRun
from graph.tracker.orders import run_over, span_of
from graph.tracker.proposing import Found, changes_for, stage_findings
from graph.tracker.reading import Text, read_the_rest
from graph.tracker.runs import windows_of_runs
from graph.tracker.tracking import add_runs
from graph.tracker.working import Tracker
from nlp.activating_chats import Message
from nlp.extraction import KnownEntity, extract
from nlp.names import name_key
from nlp.parser import load_parser
from nlp.progress import Progress
from nlp.table_talk.names import judged
from nlp.table_talk.remarks import Table
from nlp.table_talk.terms import is_rules_term
from nlp.tracking.values import Shape

_SAVE_WINDOWS = statement("queries/tracker/save_windows")
_CREDIT = statement("queries/games/credit_runs")


@dataclass(frozen=True)
class Listener:
    store: Store
    view: View
    table: Table
    earlier: Earlier
    # Those that the keeper's annotations name, and that the party is therefore meant to hear of.
    introduced: Sequence[KnownEntity]
    progress: Progress

    def by_rule(self, material: Material, before: Sequence[Turn], new: Sequence[Turn]) -> list[ChangeInput]:
        """The turns `before` were read already. They say who "she" is, and how often a name has come up."""
        store, turns = self.store, [*before, *new]
        readers = Readership.of(self.view, material.audience)
        there = entities_of(store, readers.view, [*material.present, *(each.entity for each in turns)])
        named = {each.uid: each for each in (*there.values(), *self._named(readers.view, turns))}
        passages = [passage_of(each, self.table.story_in(each.text), there) for each in turns]
        parser = load_parser(store.settings.spacy_model, store.settings.cache)
        found = extract(passages, parser, self.progress, self._known(readers, list(named.values())))
        near = near_spellings(store, [Mention(readers.view, each.name) for each in found.entities])
        named |= {each.uid: each for its in near for each in its}
        known = self._known(readers, list(named.values()))
        found = judged(found, passages, parser, self.table, known, self.earlier.doubtful)
        unread = {each.uid for each in new}
        findings = [
            each
            for each in found_in(store, self.view, material, found, turns, aliases=True)
            if each.finding.passage in unread or each.finding.shape in (Shape.ENTITY, Shape.ALIAS)
        ]
        told, findings = self._told(readers, list(named.values()), findings)
        return [*told, *changes_for(store, self.view, material, turns, findings, [])]

    def by_model(
        self, tracker: Tracker, connection: ModelConnection, material: Material, turns: Sequence[Turn]
    ) -> tuple[TrackerRun, list[ChangeInput]]:
        """A run that fails can be retried like any other. Or else its findings are for the game's review."""
        numbered = [(each.position + 1, each) for each in turns]
        run = run_over(tracker.viewer.name, material, numbered, span_of(material, numbered))
        add_runs(tracker, lambda _: [run])
        with holding(self.store, tracker.run(run.uid)) as hold:
            read_the_rest(hold, Text.of(self.store, self.view, material, connection), self.progress)
            if hold.run.windows_read < hold.run.window_count:
                hold.save(status=RunStatus.FAILED)
                return hold.run, []
            (windows,) = windows_of_runs(self.store, [(run.universe, run.uid)])
            dockets = stage_findings(self.store, tracker.viewer, self.view, hold.run, material, windows)
            rows = [each.but(findings=None).to_row() for each in windows]
            hold.save(
                lambda transaction, _: transaction.run_batched(_SAVE_WINDOWS, rows),
                status=RunStatus.NO_CHANGE,
                dropped_count=sum(len(each.dropped) for each in windows),
            )
        said = "\n".join(each.text for each in turns)
        changes = (change.input for docket in dockets for change in docket.changes)
        return hold.run, [each for each in changes if not self._is_of_the_table(each, said)]

    def _is_of_the_table(self, change: ChangeInput, said: str) -> bool:
        names = [
            (change.get("createEntity") or {}).get("name"),
            *(change.get("editEntity") or {}).get("addAliases", ()),
        ]
        return any(self.table.is_a_speaker(each) or is_rules_term(each, said) for each in names if each)

    def _named(self, readers: View, turns: Sequence[Turn]) -> Iterator[Entity]:
        text = "\n".join(each.text for each in turns)
        # The pieces overlap, so that no name is cut in two.
        for start in range(0, len(text), MOST_CHARACTERS - 200):
            for entity, _ in named_in(self.store, readers, [Message(text[start : start + MOST_CHARACTERS])]):
                yield entity

    def _known(self, readers: Readership, entities: Sequence[Entity]) -> list[KnownEntity]:
        """Each by the names that all the party knows, if it has any: one who missed a game is not told the rest."""
        known = []
        for each in entities:
            shared = tuple(str(name.text) for name in readers.names(each))
            known.append(replace(as_known(each), names=shared) if shared else as_known(each))
        taken = {name_key(name) for each in known for name in each.names}
        others = {name_key(each.names[0]): each for each in (*self.earlier.sure, *self.introduced)}
        return [*known, *(each for key, each in others.items() if key not in taken)]

    def _told(
        self, readers: Readership, heard_of: Sequence[Entity], findings: Sequence[Found]
    ) -> tuple[list[ChangeInput], list[Found]]:
        """Proposes to tell the party the names that only some of them knew, or that the keeper introduced."""
        keys = [name_key(each.names[0]) for each in self.introduced]
        introduced = entities_by_name(self.store, [(self.view, key) for key in keys])
        bearers = {key: its[0] for key, its in zip(keys, introduced, strict=True) if len(its) == 1}
        bearers |= {name_key(each.name): each for each in heard_of}
        ids = {key: each.uid for key, each in bearers.items() if not readers.names(each)}
        told, rest = [], []
        for each in findings:
            finding = each.finding
            if finding.shape is Shape.ENTITY and name_key(finding.about[0]) in ids:
                told.append(as_change(finding, each.audience, each.rationale))
            else:
                about = tuple(ids.get(name_key(name), name) for name in finding.about)
                rest.append(replace(each, finding=replace(finding, about=about)))
        return told, rest


def credit_runs(transaction: Transaction, runs: Sequence[TrackerRun], reviews: Sequence[str]) -> None:
    rows = [{"universe": each.universe, "uid": each.uid} for each in runs]
    transaction.run_batched(_CREDIT, rows, reviews=list(reviews), status=RunStatus.IN_REVIEW.value)
