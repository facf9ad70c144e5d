"""Protected claims, and texts tried against them."""

from datetime import datetime
from typing import TYPE_CHECKING, cast

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.claims import Claim, claim_of
from api.schema.payloads import as_sent
from api.schema.vocabulary import Mention
from graph.protection.protecting import MOST_PROTECTED, Protected, list_protections
from graph.protection.screens import try_text
from nlp.screening import Offence

if TYPE_CHECKING:
    from api.schema.universes import Universe

strawberry.enum(
    Offence,
    description="GIVES_AWAY: it tells a claim that some hearer does not know. CONTRADICTS: it goes against one.",
)


@strawberry.type(description="A claim that narration may neither contradict nor give away.")
class ProtectedClaim:
    claim: Claim
    phrases: list[str] = strawberry.field(description="Words that give it away or go against it, beyond its own.")
    author: str = strawberry.field(description="The name of the token that protected it.")
    created_at: datetime

    @classmethod
    def of(cls, found: Protected) -> "ProtectedClaim":
        its = found.protection
        claim = claim_of(found.view, found.viewed)
        return cls(claim=claim, phrases=its.phrases, author=its.author, created_at=its.created_at)


@strawberry.type(description="The first sentence of a text that a protected claim forbids.")
class ProtectionBreach:
    claim: Claim
    offence: Offence
    sentence: str


@strawberry.type
class ProtectionFields:
    @strawberry.field(description=f"At most {MOST_PROTECTED}, in any status, the last protected first. Keepers only.")
    async def protected_claims(self, info: Info) -> list[ProtectedClaim]:
        found = await info.context.read(list_protections, info.context.viewer, cast("Universe", self).universe)
        return [ProtectedClaim.of(each) for each in found]

    @strawberry.field(
        description="Tries a text against the protected claims, and is null if it passes. With no `heardBy`, whatever "
        "is not public is a secret. With `spokenBy` it is a character's speech, which may lie. Keepers only."
    )
    async def screen(
        self, info: Info, text: str, heard_by: list[Mention] | None = UNSET, spoken_by: Mention | None = UNSET
    ) -> ProtectionBreach | None:
        trial = {"text": text, "heardBy": as_sent(heard_by) or [], "spokenBy": as_sent(spoken_by)}
        found = await info.context.read(try_text, info.context.viewer, cast("Universe", self).universe, trial)
        if found is None:
            return None
        claim = claim_of(found.protected.view, found.protected.viewed)
        return ProtectionBreach(claim=claim, offence=found.breach.offence, sentence=found.breach.sentence)
