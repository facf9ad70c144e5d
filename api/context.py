"""What resolvers share during an operation: the viewer, and the way to the graph."""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

import anyio.to_thread
import strawberry
from anyio import CapacityLimiter
from anyio.lowlevel import RunVar

from api.waves import Waves
from graph.access.viewer import Viewer
from graph.errors import CanonryError, UnauthenticatedError
from graph.right_of_way import giving_way
from graph.store.database import Store
from nlp.progress import Progress, silent

P = ParamSpec("P")
T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

_WRITERS: RunVar[CapacityLimiter] = RunVar("writers")
_MOST_WRITERS = 32


class Context:
    """The graph's functions block, so each call goes to a thread."""

    def __init__(
        self,
        store: Store,
        identify: Callable[["Context"], Awaitable[Viewer]],
        progress: Progress = silent,
        is_local: bool = False,
    ) -> None:
        self.store, self.progress = store, progress
        # Whether the caller is this process's own user, who may name any of its files.
        self.is_local = is_local
        # Strawberry puts a socket's first message here.
        self.connection_params: dict[str, Any] | None = None
        self._identify = identify
        self._viewer: Viewer | CanonryError = UnauthenticatedError("Nobody has signed in.")
        self._waves = Waves(self.read)

    async def sign_in(self) -> None:
        """Check the token, again for each operation on a socket, so that revoking it takes effect."""
        try:
            self._viewer = await self._identify(self)
        except CanonryError as error:
            self._viewer = error

    @property
    def viewer(self) -> Viewer:
        if isinstance(self._viewer, CanonryError):
            raise self._viewer
        return self._viewer

    async def read(self, function: Callable[Concatenate[Store, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await anyio.to_thread.run_sync(partial(function, self.store, *args, **kwargs))

    async def write(
        self, function: Callable[Concatenate[Store, Viewer, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Writers have threads of their own, so that a queue of them holds up no reader."""
        if (writers := _WRITERS.get(None)) is None:
            _WRITERS.set(writers := CapacityLimiter(_MOST_WRITERS))
        work = partial(function, self.store, self.viewer, *args, **kwargs)
        return await anyio.to_thread.run_sync(giving_way()(work), limiter=writers)

    async def load(self, function: Callable[[Store, Sequence[K]], Sequence[T]], ask: K) -> T:
        """Ask a batch function one question. Those that resolvers ask together become one call."""
        return (await self.load_all(function, [ask]))[0]

    async def load_all(self, function: Callable[[Store, Sequence[K]], Sequence[T]], asks: Sequence[K]) -> list[T]:
        return await self._waves.ask(function, asks) if asks else []


Info = strawberry.Info[Context, None]
