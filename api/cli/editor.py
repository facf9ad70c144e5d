"""Hands a text to the user's editor."""

import os
import shlex
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from api.cli.failures import CommandError


def edited(text: str, name: str) -> str:
    """The file's `name` tells the editor what it is."""
    editor = (os.environ.get("VISUAL") or os.environ.get("EDITOR") or "").strip()
    if not editor:
        raise CommandError("Name an editor in EDITOR, or give the new text with the option that --help shows.")
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_text(text + "\n", encoding="utf-8")
        try:
            # Windows splits a command line itself, and a backslash there is no escape.
            command = f'{editor} "{path}"' if os.name == "nt" else [*shlex.split(editor), str(path)]
            status = subprocess.call(command)
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot run the editor {editor}: {error}") from None
        if status:
            raise CommandError(f"The editor ended with status {status}, so nothing was changed.")
        return path.read_text(encoding="utf-8-sig")
