from tests.graph.tracker.conftest import connect, server  # noqa: F401 - fixtures
from tests.play.chats.conftest import door  # noqa: F401
from tests.play.conftest import bare, game  # noqa: F401
