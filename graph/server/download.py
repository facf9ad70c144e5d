"""Fetching jars into the cache, so that a file on the class path is always one that was checked."""

import re
import shutil
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from graph.server.errors import ServerError
from graph.server.files import locked
from graph.server.jars import Jar
from nlp.progress import Progress, silent

_STAGE = "Downloading Neo4j"
_THREADS = 8
_ATTEMPTS = 3
_TIMEOUT_SECONDS = 120


def download(jars: Sequence[Jar], folder: Path, mirror: str | None, progress: Progress = silent) -> None:
    """Fetch whichever jars are missing from the folder or damaged."""
    if all(jar.matches(jar.path(folder)) for jar in jars):
        return
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder / "download.lock", "Waiting for another command's download of Neo4j", progress):
        wanted = [jar for jar in jars if not jar.matches(jar.path(folder))]
        staging = folder / "staging"
        staging.mkdir(exist_ok=True)
        pool = ThreadPoolExecutor(_THREADS)
        try:
            present = len(jars) - len(wanted)
            progress(_STAGE, present, len(jars))
            fetches = [pool.submit(_fetch, jar, folder, staging, mirror) for jar in wanted]
            for done, fetch in enumerate(as_completed(fetches), start=present + 1):
                fetch.result()
                progress(_STAGE, done, len(jars))
        finally:
            pool.shutdown(cancel_futures=True)
            shutil.rmtree(staging, ignore_errors=True)


def _fetch(jar: Jar, folder: Path, staging: Path, mirror: str | None) -> None:
    for _ in range(_ATTEMPTS):
        # jgo writes in place and trusts any file that it finds, so each attempt gets an empty folder.
        stage = Path(tempfile.mkdtemp(dir=staging))
        try:
            staged = _resolve(jar, stage, mirror)
        except (OSError, RuntimeError, ValueError) as error:
            cause = re.sub(r"://[^/\s]*@", "://", str(error))  # A mirror's URL may hold a password.
            continue
        if jar.matches(staged):
            jar.path(folder).parent.mkdir(exist_ok=True)
            staged.replace(jar.path(folder))
            return
        cause = "its SHA-256 is not the pinned one"
    advice = "check CANONRY_MAVEN_MIRROR" if mirror else "check the network, or set CANONRY_MAVEN_MIRROR"
    raise ServerError(f"Could not download {jar.name}: {cause}; {advice}")


def _resolve(jar: Jar, stage: Path, mirror: str | None) -> Path:
    from jgo.maven import MavenContext

    maven = MavenContext(
        repo_cache=stage,
        local_repos=[],
        remote_repos={"mirror": mirror.rstrip("/")} if mirror else None,
        timeout=_TIMEOUT_SECONDS,
    )
    component = maven.project(jar.group, jar.artifact).at_version(jar.version)
    return component.artifact(classifier=jar.classifier).resolve()
