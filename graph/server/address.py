"""Where Neo4j is, and how to sign in to it."""

from dataclasses import dataclass, field

from graph.server.errors import ServerError
from graph.settings import Settings
from nlp.progress import Progress, silent


@dataclass(frozen=True)
class Address:
    uri: str
    user: str
    password: str = field(repr=False)


def locate(settings: Settings, progress: Progress = silent) -> Address:
    """The user's own server if the settings name one, otherwise the managed server, started."""
    if settings.neo4j_uri is None:
        # Imported here because the managed server itself answers with an Address.
        from graph.server.managed import ManagedServer

        return ManagedServer(settings).start(progress)
    if settings.neo4j_password is None:
        raise ServerError("CANONRY_NEO4J_URI is set but CANONRY_NEO4J_PASSWORD is not")
    return Address(settings.neo4j_uri, settings.neo4j_user, settings.neo4j_password.get_secret_value())
