"""What callers are told when Neo4j cannot be used."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from neo4j import exceptions

from graph.errors import UnavailableError

DRIVER_PATIENCE: dict[str, Any] = {"max_transaction_retry_time": 10}


class Outages:
    def __init__(self, uri: str) -> None:
        self._uri = uri

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Surrounds every use of the driver."""
        try:
            yield
        except exceptions.AuthError as error:
            raise UnavailableError(f"Neo4j at {self._uri} refused the user name or password.") from error
        except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
            raise UnavailableError(f"Neo4j at {self._uri} does not answer.") from error
        except exceptions.ConfigurationError as error:
            raise UnavailableError(f"{self._uri} is not a Neo4j address: {error}") from error

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Surrounds each try at a write, inside the driver's loop of retries."""
        yield
