"""The mutations that ask "what if", and decide what becomes of the answer."""

from typing import Annotated

import strawberry
from strawberry import ID, UNSET

from api.context import Info
from api.schema.change_inputs import ChangeInput
from api.schema.grounds import WordedBy
from api.schema.payloads import Payload, answer, as_sent
from api.schema.universes import Universe
from api.schema.what_ifs import WhatIf
from graph.what_ifs.deciding import adopt_what_if, keep_what_if
from graph.what_ifs.storing import dismiss_what_if
from play.copilot.what_ifs.asking import ask_what_if
from play.copilot.what_ifs.sentences import FORMS


@strawberry.type(description="The what-if, unless that was refused.")
class WhatIfPayload(Payload):
    what_if: WhatIf | None = None


@strawberry.type(description="The what-if and the universe that it became, unless that was refused.")
class WhatIfKeepPayload(Payload):
    what_if: WhatIf | None = None
    universe: Universe | None = None


@strawberry.type(description="The id of the what-if that is gone.")
class WhatIfDismissPayload(Payload):
    dismissed_id: ID | None = None


@strawberry.type
class WhatIfMutations:
    @strawberry.mutation(
        description="Commits a `sentence` or some `changes` in a hidden fork, stores what followed, and erases the "
        "fork. Canon is untouched. Keepers only."
    )
    async def what_if_ask(
        self,
        info: Info,
        universe: str,
        sentence: Annotated[
            str | None, strawberry.argument(description=f"One or more of these, between semicolons: {FORMS}.")
        ] = UNSET,
        changes: list[ChangeInput] | None = UNSET,
        title: Annotated[str | None, strawberry.argument(description="By default, what is supposed.")] = UNSET,
        as_of: Annotated[int | None, strawberry.argument(description="The commit to fork, if not the newest.")] = UNSET,
        connection: WordedBy = UNSET,
    ) -> WhatIfPayload:
        given = {"sentence": sentence, "title": title, "asOf": as_of, "connection": connection}
        raw = {name: as_sent(each) for name, each in given.items()}
        work = info.context.write(ask_what_if, universe, raw, as_sent(changes) or [], info.context.progress)
        return await answer(WhatIfPayload, work, lambda found: WhatIfPayload(what_if=WhatIf.of(found)))

    @strawberry.mutation(
        description="Opens a review of its changes against today's canon, and commits nothing. To ask again gives the "
        "same review. Keepers only."
    )
    async def what_if_adopt(self, info: Info, universe: str, what_if: ID) -> WhatIfPayload:
        work = info.context.write(adopt_what_if, universe, what_if)
        return await answer(WhatIfPayload, work, lambda found: WhatIfPayload(what_if=WhatIf.of(found)))

    @strawberry.mutation(
        description="Makes its fork an ordinary universe, in which its changes and what they set off are committed. "
        "Admins only."
    )
    async def what_if_keep(self, info: Info, universe: str, what_if: ID, name: str) -> WhatIfKeepPayload:
        work = info.context.write(keep_what_if, universe, what_if, name, info.context.progress)
        return await answer(
            WhatIfKeepPayload,
            work,
            lambda kept: WhatIfKeepPayload(what_if=WhatIf.of(kept[0]), universe=Universe.of(kept[1])),
        )

    @strawberry.mutation(description="Forgets a what-if. A review or a universe that it became stays. Keepers only.")
    async def what_if_dismiss(self, info: Info, universe: str, what_if: ID) -> WhatIfDismissPayload:
        work = info.context.write(dismiss_what_if, universe, what_if)
        return await answer(WhatIfDismissPayload, work, lambda gone: WhatIfDismissPayload(dismissed_id=ID(gone.uid)))
