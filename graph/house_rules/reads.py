"""Lists house rules. Those of a story or a scene that the view does not know are left out."""

from collections.abc import Sequence
from dataclasses import dataclass

from cypher.statements import statement
from graph.canon.view import View
from graph.house_rules.models import HouseRule
from graph.paging import Page, Slice, counted_pages
from graph.store.database import Database
from graph.stories.reads import require_story
from graph.stories.scene_reads import require_scene

_PAGE = statement("queries/house_rules/page")


@dataclass(frozen=True)
class RuleList:
    view: View
    story: str | None
    scene: str | None
    ended: bool


def rules_bearing_on(database: Database, view: View, story: str | None, scene: str | None, ended: bool) -> RuleList:
    within = require_story(database, view, story).uid if story else None
    if not scene:
        return RuleList(view, within, None, ended)
    found = require_scene(database, view, scene, within).scene
    return RuleList(view, found.story, found.uid, ended)


def house_rule_pages(database: Database, asks: Sequence[tuple[RuleList, Page]]) -> list[tuple[Slice[HouseRule], int]]:
    questions = [(it.view.ask(story=it.story, scene=it.scene, ended=it.ended), page) for it, page in asks]
    return counted_pages(database, _PAGE, questions, HouseRule.from_row)
