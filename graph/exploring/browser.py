"""The link that opens Neo4j Browser on a universe, and the files that Browser and Bloom take."""

import json
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

from graph.exploring.bloom import perspective
from graph.exploring.saved import saved_queries
from graph.exploring.style import STYLE


@dataclass(frozen=True)
class Files:
    style: Path
    queries: Path
    perspective: Path


def opening_query(universe: str) -> str:
    return saved_queries()[0].of(universe).rstrip()


def link(page: str, bolt_uri: str, user: str, universe: str) -> str:
    """It fills in the sign-in form, all but the password, and puts the opening query in the editor."""
    bolt = urlsplit(bolt_uri)
    server = f"{bolt.scheme}://{quote(user, safe='')}@{bolt.netloc.rpartition('@')[2]}"
    query = urlencode({"dbms": server, "cmd": "edit", "arg": opening_query(universe)}, safe=":/@", quote_via=quote)
    return urlsplit(page)._replace(query=query, fragment="").geturl()


def write_files(folder: Path, universe: str, name: str) -> Files:
    queries = {each.file: each.of(universe) for each in saved_queries()}
    files = Files(folder / STYLE.name, folder / f"queries-{universe}.zip", folder / "bloom-perspective.json")
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(STYLE, files.style)
    files.perspective.write_text(json.dumps(perspective(), indent=1) + "\n", encoding="utf-8")
    # Browser files the queries under the folder that they have in the zip, which must not read as a path.
    shelf = "".join(" " if each in "/\\:" else each for each in name).strip(". ") or universe
    with zipfile.ZipFile(files.queries, "w") as archive:
        for file, text in queries.items():
            archive.writestr(f"{shelf}/{file}", text)
    return files
