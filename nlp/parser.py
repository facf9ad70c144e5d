"""The spaCy pipeline that extraction reads sentences with."""

from __future__ import annotations

import asyncio
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from nlp.errors import ModelUnavailableError, cause
from nlp.progress import Progress, silent

if TYPE_CHECKING:
    from spacy.language import Language

_DEFAULT, _VERSION = "en_core_web_sm", "3.8.0"
_RELEASE = f"{_DEFAULT}-{_VERSION}"

_loaded: dict[tuple[str, Path], Language] = {}
_loading = threading.Lock()


def load_parser(model: str, cache: Path, progress: Progress = silent) -> Language:
    """The default model, fetched into `cache` on first use, or another that is installed or in a folder."""
    with _loading:
        if (model, cache) not in _loaded:
            try:
                _loaded[model, cache] = _load(model, cache, progress)
            except Exception as error:  # The libraries' errors share no narrower base.
                raise ModelUnavailableError(f"Cannot load the spaCy model {model}: {cause(error)}") from error
        return _loaded[model, cache]


def has_parser(model: str, cache: Path) -> bool:
    """False if it is yet to be fetched. Raises if it never could be. spaCy itself takes seconds to import."""
    with suppress(metadata.PackageNotFoundError, ValueError):
        return bool(metadata.distribution(model))
    if model == _DEFAULT:
        return (cache / "spacy" / _RELEASE).is_dir()
    if (Path(model).expanduser() / "config.cfg").is_file():
        return True
    raise ModelUnavailableError(f"The spaCy model {model} is neither installed nor a model's folder.")


def _load(model: str, cache: Path, progress: Progress) -> Language:
    import spacy

    source: str | Path = Path(model).expanduser() if model.startswith("~") else model
    if model == _DEFAULT and not spacy.util.is_package(model):
        source = _fetch(cache / "spacy", progress)
    parser = spacy.load(source)
    if not parser.has_pipe("parser"):
        raise ValueError("it has no dependency parser")
    return parser


def _fetch(store: Path, progress: Progress) -> Path:
    """The model's folder. It appears by a rename, so if it is there it is whole."""
    folder, stage = store / _RELEASE, store / "stage"
    if folder.is_dir():
        return folder
    store.mkdir(parents=True, exist_ok=True)
    with FileLock(store / "download.lock"):
        if not folder.is_dir():
            progress("Downloading the spaCy model", 0, None)
            shutil.rmtree(stage, ignore_errors=True)
            # The caller's thread may already be running an event loop.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, _download(stage)).result()
            (stage / "package" / "site-packages" / _DEFAULT / _RELEASE).rename(folder)
            shutil.rmtree(stage, ignore_errors=True)
    return folder


async def _download(stage: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    package = f"spacy-model-{_DEFAULT} =={_VERSION}"
    client = Client.default_client(timeout=300)
    gateway = Gateway(cache_dir=stage / "index", client=client)
    found = await gateway.query(["conda-forge"], ["noarch"], [package], recursive=False)
    records = [record for channel in found for record in channel if record.sha256]
    if not records:
        raise LookupError(f"conda-forge does not list {package}")
    record = max(records, key=lambda each: (each.build_number, each.url))
    await download_and_extract(client, record.url, stage / "package", record.sha256)
