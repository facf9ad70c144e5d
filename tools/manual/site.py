"""The manual as a static site, made by Zensical."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.manual.edition import Edition
from tools.manual.links import site_problems
from tools.manual.pages import CONTENTS, ManualError

_THEME = {
    # Otherwise each page would fetch its fonts from Google.
    "font": False,
    "features": ["content.code.copy", "navigation.footer", "navigation.sections", "search.highlight"],
    "palette": [
        {"media": "(prefers-color-scheme: light)", "scheme": "default"},
        {"media": "(prefers-color-scheme: dark)", "scheme": "slate"},
    ],
}
# Only what GitHub's Markdown has too, so that a page reads the same in both.
_EXTENSIONS = ["tables", "pymdownx.highlight", "pymdownx.superfences", {"toc": {"permalink": True}}]


def build_site(edition: Edition, folder: Path) -> list[str]:
    """What is wrong with the result."""
    sections = [{part.title: [{title: name} for name, title in part.pages.items()]} for part in edition.parts]
    settings = {
        "site_name": "Canonry",
        # So that it can be read from a folder, with no server.
        "use_directory_urls": False,
        "nav": [{"Contents": CONTENTS}, *sections],
        "theme": _THEME,
        "markdown_extensions": _EXTENSIONS,
    }
    with tempfile.TemporaryDirectory(prefix="canonry-site-") as name:
        project = Path(name)
        (project / "docs").mkdir()
        edition.write(project / "docs", str, str)
        (project / "mkdocs.yml").write_text(json.dumps(settings), encoding="utf-8")
        command = [sys.executable, "-m", "zensical", "build"]
        done = subprocess.run(command, cwd=project, capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode != 0:
            raise ManualError(f"Zensical failed:\n{done.stdout}{done.stderr}")
        # Its links start at the top of the host, and the site may be anywhere.
        (project / "site" / "404.html").unlink(missing_ok=True)
        shutil.copytree(project / "site", folder, dirs_exist_ok=True)
    return site_problems(folder)
