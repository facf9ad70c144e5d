"""Taking a world away: an archive, a vault, a lorebook or its network."""

import json
import re
from datetime import UTC, datetime
from functools import partial
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import anyio.from_thread
import anyio.to_thread
from starlette.responses import FileResponse, Response

from api.console.lenses import in_canon, in_universe
from api.console.problems import missing
from api.console.routing import Pages
from api.console.visits import ERRORS, Json, Visit
from api.vault.notes import write_notes
from api.vault.reading import read_world

pages = Pages("/u/{universe}/settings/export")

_NAME = in_universe("name")
_ARCHIVES = "{ archives { name path size writtenAt } }"
_ARCHIVE = f"""mutation($universe: String!, $file: String!) {{
    archiveExport(file: $file, universe: $universe) {{ faults {ERRORS} }} }}"""
_LOREBOOK = in_canon("lorebook")
_NETWORK = in_canon("network { export(format: GRAPHML) }")


@pages.get("")
async def export(visit: Visit) -> Response:
    archives = (await visit.read(_ARCHIVES))["archives"] if visit.viewer.is_admin else []
    return await visit.page("settings/export.html", archives=archives)


async def _stem(visit: Visit) -> str:
    """The universe's name, in what is safe in any file name and in a header."""
    return "-".join(re.findall("[A-Za-z0-9]+", (await visit.universe(_NAME))["name"]))[:60] or "world"


async def _download(visit: Visit, ending: str, content: str | bytes) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{await _stem(visit)}{ending}"'}
    return Response(content, headers=headers, media_type="application/octet-stream")


def _zipped_vault(visit: Visit) -> bytes:
    def ask(query: str, variables: Json) -> Json:
        return anyio.from_thread.run(partial(visit.universe, query, **variables))

    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as vault:
        for path, text in write_notes(read_world(ask, {"universe": visit.ref, **visit.lens.variables})).items():
            vault.writestr(path, text)
    return packed.getvalue()


@pages.get("/vault")
async def vault(visit: Visit) -> Response:
    return await _download(visit, "-vault.zip", await anyio.to_thread.run_sync(_zipped_vault, visit))


@pages.get("/lorebook")
async def lorebook(visit: Visit) -> Response:
    book = (await visit.canon(_LOREBOOK))["lorebook"]
    return await _download(visit, "-lorebook.json", json.dumps(book, ensure_ascii=False, indent=2))


@pages.get("/network")
async def network(visit: Visit) -> Response:
    return await _download(visit, ".graphml", (await visit.canon(_NETWORK))["network"]["export"])


@pages.post("/archives", needs="admin")
async def write_archive(visit: Visit) -> Response:
    name = f"{await _stem(visit)}-{datetime.now(UTC):%Y%m%d-%H%M%S}.canonry"
    faults = (await visit.write(_ARCHIVE, file=name))["faults"]
    return visit.go(visit.url("settings", "export"), " ".join([f"{name} is ready to download.", *faults]))


@pages.get("/archives/{name}", needs="admin")
async def download_archive(visit: Visit) -> Response:
    for each in (await visit.read(_ARCHIVES))["archives"]:
        if each["name"] == visit.path["name"]:
            return FileResponse(each["path"], filename=each["name"], media_type="application/octet-stream")
    raise missing("archive")
