"""All that a server must share with a command to answer as the command would by itself.

It is read without `Settings`, whose imports would add half again to what a command costs.
"""

import hashlib
import os
import re
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import platformdirs

_ROOT = Path(__file__).parents[2]
_PACKAGES = ("api", "cypher", "graph", "nlp", "play")
# The settings, and what libraries read when they tell the time, find a model or call one.
_MATTERS = re.compile(r"(CANONRY|HF|OPENAI|SSL_CERT)_.+|(HTTPS?|ALL|NO)_PROXY|TZ|XDG_CACHE_HOME")
# The home is compared once it is resolved, and no operation's answer depends on the others.
_EXCEPT = {"CANONRY_HOME", "CANONRY_ADMIN_TOKEN", "CANONRY_MCP_TOKEN", "CANONRY_ALLOWED_ORIGINS"}
# A command need not repeat these. One that gives them other values runs by itself, which checks them.
_FOR_SERVING = re.compile(
    r"CANONRY_(METRICS_TOKEN|PUBLIC_URL|TRUSTED_PROXIES|SHUTDOWN_SECONDS|LOG_(FORMAT|REQUESTS|MEGABYTES)"
    r"|MAX_(BODY_BYTES|REQUESTS_PER_MINUTE|FAILED_SIGN_INS_PER_MINUTE|SUBSCRIPTIONS(_PER_TOKEN)?))"
)
_FOLDERS = {"CANONRY_CACHE", "CANONRY_ARCHIVE_FOLDER"}


def home_folder() -> Path:
    """As `Settings.home`."""
    given = _environment().get("CANONRY_HOME")
    return Path(given or platformdirs.user_data_path("canonry", appauthor=False)).expanduser().resolve()


def circumstances(with_serving: bool = True) -> str:
    """It has passwords in it, so it is only ever compared by a keyed digest."""
    settings = [
        (name, _meaning(name, value))
        for name, value in _environment().items()
        if _MATTERS.fullmatch(name) and name not in _EXCEPT and (with_serving or not _FOR_SERVING.fullmatch(name))
    ]
    return ascii((str(home_folder()), sorted(settings), code_stamp()))


@cache
def code_stamp() -> str:
    """Changes with any edit, upgrade or plug-in, where a version number would not.

    A process keeps the code that it has loaded, so it keeps the first stamp too.
    """
    files = sorted(each for package in _PACKAGES for each in _stamps(str(_ROOT / package)))
    libraries = Path(sysconfig.get_path("purelib"))
    installed = libraries.stat().st_mtime_ns if libraries.exists() else None
    return hashlib.sha256(ascii((sys.version, sys.prefix, installed, files)).encode()).hexdigest()


def _stamps(folder: str) -> Iterator[tuple[str, int, int]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith((".", "__pycache__")):
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from _stamps(entry.path)
            else:
                status = entry.stat()
                yield entry.path, status.st_mtime_ns, status.st_size


def _environment() -> dict[str, str]:
    return {name.upper(): value for name, value in os.environ.items() if value}


def _meaning(name: str, value: str) -> str:
    """A relative path names another file from another folder. A model may be given by its name or by its path."""
    if name in _FOLDERS:
        return str(Path(value).expanduser().resolve())
    if name.endswith("_MODEL") and os.path.lexists(value.partition("#")[0]):
        return str(Path(value).resolve())
    return value
