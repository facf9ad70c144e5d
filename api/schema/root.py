"""The schema, and how it reports errors."""

from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack
from typing import Any

import strawberry
from graphql import GraphQLError
from strawberry.exceptions import MissingQueryError
from strawberry.extensions import SchemaExtension
from strawberry.schema.config import StrawberryConfig
from strawberry.schema.exceptions import CannotGetOperationTypeError, InvalidOperationTypeError
from strawberry.types.graphql import OperationType

from api.monitoring.operations import Watched
from api.schema import claims, entities, plans, values
from api.schema.bounds import Bounded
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
from graph.errors import CanonryError, RateLimitedError
from graph.incidents import fit_to_show
from graph.right_of_way import going_first

_MALFORMED = (MissingQueryError, CannotGetOperationTypeError, InvalidOperationTypeError)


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


class _QueriesFirst(SchemaExtension):
    """Until it has been parsed, any operation may be a query."""

    def on_operation(self) -> Iterator[None]:
        with ExitStack() as self._ahead:
            self._ahead.enter_context(going_first())
            yield

    def on_execute(self) -> Iterator[None]:
        if self.execution_context.operation_type is not OperationType.QUERY:
            self._ahead.close()
        yield


class _SignIn(SchemaExtension):
    async def on_operation(self) -> AsyncIterator[None]:
        await self.execution_context.context.sign_in()
        yield


class _Schema(QuickSchema):
    def process_errors(self, errors: list[GraphQLError], execution_context: Any = None) -> None:
        """Give expected failures their code, and show of any other only an id to find in the log."""
        for error in errors:
            if (cause := error.original_error) and not error.extensions and not _is_about_the_request(error):
                shown = fit_to_show(cause)
                error.message, error.extensions = str(shown), {"code": str(shown.code)}
                if isinstance(shown, RateLimitedError):
                    error.extensions["retryAfter"] = shown.seconds


def _is_about_the_request(error: GraphQLError) -> bool:
    """Such as a variable that its type refuses. That has a place in the text, and none in the reply."""
    cause = error.original_error
    return isinstance(cause, _MALFORMED) or bool(error.nodes and not error.path and not isinstance(cause, CanonryError))


schema = _Schema(
    Query,
    Mutation,
    Subscription,
    types=[*entities.TYPES.values(), *claims.TYPES.values(), *plans.TYPES.values(), *values.TYPES],
    extensions=[Watched, _QueriesFirst, _SignIn, Bounded],
    config=StrawberryConfig(scalar_map=SCALARS),
)
