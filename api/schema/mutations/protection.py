"""The mutations that protect a claim from narration, and stop doing so."""

import strawberry
from strawberry import ID, UNSET

from api.context import Info
from api.schema.payloads import Payload, answer, as_sent
from api.schema.protection import ProtectedClaim
from graph.protection.protecting import MOST_PHRASES, protect, unprotect


@strawberry.type(description="The claim and its protection, unless that was refused.")
class ClaimProtectPayload(Payload):
    protected_claim: ProtectedClaim | None = None


@strawberry.type(description="The id of the claim that is no longer protected.")
class ClaimUnprotectPayload(Payload):
    unprotected_id: ID | None = None


@strawberry.type
class ProtectionMutations:
    @strawberry.mutation(
        description="From now on, narration that contradicts the claim or gives it away is quarantined. So is any "
        f"with one of up to {MOST_PHRASES} `phrases`, which replace those that it had. Makes no commit. Keepers only."
    )
    async def claim_protect(
        self, info: Info, universe: str, claim: ID, phrases: list[str] | None = UNSET
    ) -> ClaimProtectPayload:
        work = info.context.write(protect, universe, {"claim": claim, "phrases": as_sent(phrases)})
        return await answer(
            ClaimProtectPayload, work, lambda found: ClaimProtectPayload(protected_claim=ProtectedClaim.of(found))
        )

    @strawberry.mutation(description="Ends a claim's protection, and forgets its phrases. Keepers only.")
    async def claim_unprotect(self, info: Info, universe: str, claim: ID) -> ClaimUnprotectPayload:
        work = info.context.write(unprotect, universe, claim)
        return await answer(ClaimUnprotectPayload, work, lambda uid: ClaimUnprotectPayload(unprotected_id=ID(uid)))
