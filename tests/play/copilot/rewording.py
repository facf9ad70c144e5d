"""A connection to a model that rewords the first drafts as it is told to."""

from contextlib import contextmanager

from tests.scripted import Scripted
from tests.worlds import unique


@contextmanager
def model(admin, *texts):
    with Scripted() as server:
        server.says([{"n": n, "text": text} for n, text in enumerate(texts, 1)])
        given = {"name": unique("Model"), "url": server.url, "model": "scripted"}
        made = admin.mutate("modelConnectionCreate", "connection { id }", input=given)["connection"]
        try:
            yield given["name"]
        finally:
            admin.mutate("modelConnectionDelete", connection=made["id"])
