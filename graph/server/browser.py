"""Keeping Neo4j Browser reachable when the cache's path is not plain ASCII.

Jetty spells such a path in two ways, takes every page inside Browser's jar for an alias, and answers
404. It has no such trouble with the same pages in a folder.
"""

import shutil
import zipfile
from pathlib import Path

from graph.server.files import locked
from graph.server.jars import PAGES, pinned_jars
from nlp.progress import Progress


def unpack_browser_if_needed(jars: Path, progress: Progress) -> None:
    if str(jars.resolve()).isascii():
        return
    pages, draft = jars / PAGES, jars / f"{PAGES}.draft"
    with locked(jars / f"{PAGES}.lock", "Waiting for another command to unpack Neo4j Browser", progress):
        if pages.exists():
            return
        shutil.rmtree(draft, ignore_errors=True)
        browser = next(jar for jar in pinned_jars() if jar.artifact == "neo4j-browser")
        with zipfile.ZipFile(browser.path(jars)) as archive:
            archive.extractall(draft, [name for name in archive.namelist() if name.startswith("browser/")])
        draft.rename(pages)
