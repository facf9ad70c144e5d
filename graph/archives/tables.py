"""What a copy holds: a table for each kind of node. Edges, the projection and search follow from these."""

from dataclasses import dataclass

from cypher.statements import Statement, statement
from graph.access.tokens import Token
from graph.assets.models import Asset, Chunk, Upload
from graph.canon.identities import Identity
from graph.canon.records import Record
from graph.connections.models import ModelConnection, ModelRun
from graph.evidence.models import Passage, Source
from graph.games.models import Annotation, Game
from graph.gate.models import Change, Commit, Review
from graph.house_rules.models import HouseRule
from graph.imports.models import Reading
from graph.imports.runs import ImportRun
from graph.library.models import Archetype, Card, GameSystem, Multiverse, Omniverse, Persona
from graph.mysteries.models import Mystery
from graph.outlines.models import Outline
from graph.personas.models import PersonaPart
from graph.protection.models import Protection, Quarantined
from graph.ranges.models import SealedRange, Summary
from graph.recaps.models import Recap
from graph.retention.models import Pruning, RetentionPolicy
from graph.search.models import Embedding, SearchBookmark, SearchEntry
from graph.stage.models import StageCache, Telling
from graph.store.database import Row
from graph.store.latches import Latch
from graph.store.migrations import Migration, MigrationLock
from graph.store.node import Node
from graph.stories.models import Scene, SceneTimeline, Story, Turn
from graph.threads.models import Thread
from graph.tracker.models import TrackerRun, TrackerWindow
from graph.universes.models import Universe
from graph.what_ifs.models import WhatIf


@dataclass(frozen=True)
class Table:
    """Its name is part of the archive format."""

    name: str
    node: type[Node]

    def class_of(self, row: Row) -> type[Node] | None:
        """The only source of a copied node's labels. None for a kind of record that this release lacks."""
        return Record.CLASSES.get(str(row.get("kind"))) if self.node is Record else self.node


UNIVERSE = Table("universe", Universe)
SOURCES, PASSAGES, READINGS = Table("sources", Source), Table("passages", Passage), Table("readings", Reading)
ASSETS, CHUNKS = Table("assets", Asset), Table("chunks", Chunk)
STORIES, SCENES, TURNS = Table("stories", Story), Table("scenes", Scene), Table("turns", Turn)
POLICY, PRUNINGS = Table("retention-policy", RetentionPolicy), Table("retention-log", Pruning)
REVIEWS, COMMITS, RECORDS = Table("reviews", Review), Table("commits", Commit), Table("records", Record)
TRACKER_RUNS, TRACKER_WINDOWS = Table("tracker-runs", TrackerRun), Table("tracker-windows", TrackerWindow)
HOUSE_RULES = Table("house-rules", HouseRule)
PERSONA_PARTS = Table("persona-parts", PersonaPart)
PROTECTIONS = Table("protections", Protection)
QUARANTINE = Table("quarantine", Quarantined)
TIMELINES = Table("scene-timelines", SceneTimeline)
RANGES = Table("sealed-ranges", SealedRange)
SUMMARIES = Table("summaries", Summary)
GAMES = Table("games", Game)
ANNOTATIONS = Table("annotations", Annotation)
RECAPS = Table("recaps", Recap)
THREADS = Table("threads", Thread)
OUTLINES = Table("outlines", Outline)
MYSTERIES = Table("mysteries", Mystery)
WHAT_IFS = Table("what-ifs", WhatIf)
# The changes of open and discarded reviews, and those of committed ones.
PROPOSALS, CHANGES = Table("proposals", Change), Table("changes", Change)

# These can be edited or pruned, so they are read under the universe's lock. Each comes after what it belongs to.
CHANGEABLE: dict[Table, Statement] = {
    SOURCES: statement("queries/archives/sources"),
    PASSAGES: statement("queries/archives/passages"),
    ASSETS: statement("queries/archives/assets"),
    STORIES: statement("queries/archives/stories"),
    SCENES: statement("queries/archives/scenes"),
    TIMELINES: statement("queries/archives/scene_timelines"),
    TURNS: statement("queries/archives/turns"),
    POLICY: statement("queries/archives/retention_policy"),
    PRUNINGS: statement("queries/archives/prunings"),
    REVIEWS: statement("queries/archives/reviews"),
    READINGS: statement("queries/archives/readings"),
    TRACKER_RUNS: statement("queries/archives/tracker_runs"),
    TRACKER_WINDOWS: statement("queries/archives/tracker_windows"),
    HOUSE_RULES: statement("queries/archives/house_rules"),
    PERSONA_PARTS: statement("queries/archives/persona_parts"),
    PROTECTIONS: statement("queries/archives/protections"),
    QUARANTINE: statement("queries/archives/quarantine"),
    RANGES: statement("queries/archives/sealed_ranges"),
    SUMMARIES: statement("queries/archives/summaries"),
    GAMES: statement("queries/archives/games"),
    ANNOTATIONS: statement("queries/archives/annotations"),
    RECAPS: statement("queries/archives/recaps"),
    THREADS: statement("queries/archives/threads"),
    OUTLINES: statement("queries/archives/outlines"),
    MYSTERIES: statement("queries/archives/mysteries"),
    WHAT_IFS: statement("queries/archives/what_ifs"),
}
# These only grow, so what they held at a commit can be read while others are made.
HISTORY: dict[Table, Statement] = {
    COMMITS: statement("queries/archives/commits"),
    RECORDS: statement("queries/archives/records"),
}
CONTENTS = (*CHANGEABLE, PROPOSALS, CHANGES, *HISTORY, CHUNKS)

OMNIVERSE = Table("omniverse", Omniverse)
MULTIVERSES, ARCHETYPES = Table("multiverses", Multiverse), Table("archetypes", Archetype)
CARDS = Table("cards", Card)
GAME_SYSTEMS, PERSONAS = Table("game-systems", GameSystem), Table("personas", Persona)
LIBRARY = (OMNIVERSE, MULTIVERSES, ARCHETYPES, CARDS, GAME_SYSTEMS, PERSONAS)
# The properties, in any table, that hold the id of a library item.
LIBRARY_REFERENCES = ("multiverse", "archetype", "card", "game_system", "persona")

# With their subclasses. A test fails for a class that is neither here nor in a table.
LEFT_OUT: dict[type[Node], str] = {
    Token: "it lets its holder in",
    ModelConnection: "it holds a key",
    ModelRun: "it is a log of what this installation spent",
    Upload: "it is kept for only a day",
    ImportRun: "it is kept for only a day",
    Identity: "it follows from the records",
    SearchEntry: "search derives it",
    Embedding: "search derives it",
    SearchBookmark: "search derives it",
    StageCache: "it follows from the turns",
    Telling: "it is a turn that is still being written",
    Latch: "it is never committed",
    Migration: "it describes the database",
    MigrationLock: "it describes the database",
}
