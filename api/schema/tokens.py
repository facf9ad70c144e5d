"""Tokens, and the mutations that make and revoke them."""

from datetime import datetime

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema import links
from api.schema.entities import Entity
from api.schema.payloads import Payload, answer
from api.schema.vocabulary import Mention
from graph.access import tokens
from graph.access.viewer import Role
from graph.access.views import present_views


@strawberry.type(description="A way into one universe. Its secret is not kept.")
class Token:
    token: strawberry.Private[tokens.Token]
    id: strawberry.ID
    name: str
    role: Role
    narrator: bool
    created_at: datetime
    revoked_at: datetime | None

    @classmethod
    def of(cls, token: tokens.Token) -> "Token":
        shown = {name: getattr(token, name) for name in ("name", "role", "narrator", "created_at", "revoked_at")}
        return cls(token=token, id=strawberry.ID(token.uid), **shown)

    @strawberry.field
    async def characters(self, info: Info) -> list[Entity]:
        view = await info.context.load(present_views, (info.context.viewer, self.token.universe))
        return await links.entities(info, view, self.token.characters)


@strawberry.type(description="A token that was made or revoked.")
class TokenPayload(Payload):
    token: str | None = strawberry.field(default=None, description="The new secret, shown this once.")
    details: Token | None = None


@strawberry.type
class TokenMutations:
    @strawberry.mutation(description="Keepers only. A `narrator` is an agent that reads everything.")
    async def token_create(
        self,
        info: Info,
        universe: str,
        name: str,
        role: Role,
        characters: list[Mention] | None = UNSET,
        narrator: bool = False,
    ) -> TokenPayload:
        given = {"name": name, "role": role, "characters": characters or None, "narrator": narrator}
        work = info.context.write(tokens.create_token, universe, given)
        return await answer(TokenPayload, work, lambda made: TokenPayload(token=made[1], details=Token.of(made[0])))

    @strawberry.mutation(description="Keepers only. It stops working at once, on open sockets too.")
    async def token_revoke(self, info: Info, id: strawberry.ID) -> TokenPayload:
        work = info.context.write(tokens.revoke_token, id)
        return await answer(TokenPayload, work, lambda token: TokenPayload(details=Token.of(token)))
