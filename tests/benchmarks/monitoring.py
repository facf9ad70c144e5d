"""What the log and the metrics add to a request: `python -m tests.benchmarks.monitoring`.

The app is one GraphQL field with no database, so that the difference is not lost in Neo4j's noise.
"""

import asyncio
import logging
import os
import statistics
import tempfile
import time

import strawberry

from api.cli.failures import logging_to_file
from api.monitoring.logs import REQUESTS
from api.monitoring.operations import Watched
from api.monitoring.requests import WatchingRequests

ROUNDS, REQUESTS_A_ROUND = 15, 200


@strawberry.type
class Query:
    answer: int = strawberry.field(resolver=lambda: 42)


def app_with(*extensions):
    caches = (strawberry.extensions.ParserCache, strawberry.extensions.ValidationCache)
    schema = strawberry.Schema(Query, extensions=[*extensions, *caches])

    async def app(scope, receive, send):
        await schema.execute("query Ask { answer }")
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body"})

    return app


async def milliseconds(app):
    async def ignore(message):
        pass

    scope = {"type": "http", "scheme": "http", "method": "POST", "headers": [], "client": ("127.0.0.1", 1)}
    began = time.process_time()
    for _ in range(REQUESTS_A_ROUND):
        await app(scope, None, ignore)
    return (time.process_time() - began) * 1000 / REQUESTS_A_ROUND


async def main():
    bare, watched = app_with(), WatchingRequests(app_with(Watched))
    for name, level in (("metrics", logging.WARNING), ("metrics and a JSON line in the file", logging.INFO)):
        logging.getLogger(REQUESTS).setLevel(level)
        added = [await milliseconds(watched) - await milliseconds(bare) for _ in range(ROUNDS)]
        print(f"{name}: {statistics.median(added):.2f} ms of CPU")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, logging_to_file():
        os.environ.update(CANONRY_HOME=home, CANONRY_LOG_TO="file", CANONRY_LOG_FORMAT="json")
        asyncio.run(main())
