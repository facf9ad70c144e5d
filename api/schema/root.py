"""The schema, and how it reports errors."""

import logging
from collections.abc import AsyncIterator
from typing import Any

import strawberry
from graphql import GraphQLError
from strawberry.extensions import ParserCache, SchemaExtension, ValidationCache
from strawberry.schema.config import StrawberryConfig

from api.monitoring.operations import Watched
from api.schema import claims, entities, plans, values
from api.schema.execution import QuickSchema
from api.schema.mutations.archives import ArchiveMutations
from api.schema.mutations.assets import AssetMutations
from api.schema.mutations.cards import CardMutations
from api.schema.mutations.contradictions import ContradictionMutations
from api.schema.mutations.games import GameMutations
from api.schema.mutations.gate import GateMutations
from api.schema.mutations.hooks import HookMutations
from api.schema.mutations.imports import ImportMutations
from api.schema.mutations.library import LibraryMutations
from api.schema.mutations.mysteries import MysteryMutations
from api.schema.mutations.outlines import OutlineMutations
from api.schema.mutations.personas import PersonaMutations
from api.schema.mutations.play import PlayMutations
from api.schema.mutations.protection import ProtectionMutations
from api.schema.mutations.recaps import RecapMutations
from api.schema.mutations.reconciling import ReconcilingMutations
from api.schema.mutations.retention import RetentionMutations
from api.schema.mutations.rules import RulesMutations
from api.schema.mutations.sources import SourceMutations
from api.schema.mutations.stories import StoryMutations
from api.schema.mutations.threads import ThreadMutations
from api.schema.mutations.tracker import TrackerMutations
from api.schema.mutations.universes import UniverseMutations
from api.schema.mutations.what_ifs import WhatIfMutations
from api.schema.query import Query
from api.schema.subscriptions import Subscription
from api.schema.tokens import TokenMutations
from api.schema.vocabulary import SCALARS
from graph.errors import CanonryError
from graph.ids import new_id

_log = logging.getLogger("canonry")


@strawberry.type
class Mutation(
    UniverseMutations,
    SourceMutations,
    ImportMutations,
    GateMutations,
    TokenMutations,
    LibraryMutations,
    StoryMutations,
    ArchiveMutations,
    RetentionMutations,
    ReconcilingMutations,
    TrackerMutations,
    CardMutations,
    AssetMutations,
    ContradictionMutations,
    RulesMutations,
    PersonaMutations,
    ProtectionMutations,
    PlayMutations,
    GameMutations,
    RecapMutations,
    ThreadMutations,
    HookMutations,
    OutlineMutations,
    MysteryMutations,
    WhatIfMutations,
):
    pass


class _SignIn(SchemaExtension):
    async def on_operation(self) -> AsyncIterator[None]:
        await self.execution_context.context.sign_in()
        yield


class _Schema(QuickSchema):
    def process_errors(self, errors: list[GraphQLError], execution_context: Any = None) -> None:
        """Give expected failures their code, and show of any other only an id to find in the log."""
        for error in errors:
            cause = error.original_error
            if isinstance(cause, CanonryError):
                error.extensions = {"code": str(cause.code)}
            elif cause and error.path and not error.extensions:
                incident = new_id("err")
                _log.error("Internal error %s", incident, exc_info=cause)
                error.message, error.extensions = (
                    f"Internal error {incident}; see the log.",
                    {"code": "INTERNAL"},
                )


schema = _Schema(
    Query,
    Mutation,
    Subscription,
    types=[*entities.TYPES.values(), *claims.TYPES.values(), *plans.TYPES.values(), *values.TYPES],
    extensions=[Watched, _SignIn, ParserCache, ValidationCache],
    config=StrawberryConfig(scalar_map=SCALARS),
)
