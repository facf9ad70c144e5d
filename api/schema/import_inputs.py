"""The files and rules that an import is given."""

import base64
import binascii
from collections.abc import Sequence

import strawberry

from api.context import Info
from graph.assets.reading import uploaded_file
from graph.errors import ErrorCode, RefusedError, refusal
from graph.gate.details import Visibility
from graph.imports.parcels import Parcel, Wishes, check_bytes
from nlp.readers.files import File


@strawberry.input(description="A file, recognised by its content. Give one of `text`, `base64` and `upload`.")
class FileInput:
    name: str | None = strawberry.field(default=None, description="Its path in the folder. An upload has its own.")
    text: str | None = None
    base64: str | None = None
    upload: strawberry.ID | None = strawberry.field(default=None, description="From `POST /uploads`.")


@strawberry.input(description="The user's rules. They hold for later imports of the same folder too.")
class ImportRulesInput:
    yaml: str | None = strawberry.field(default=None, description="In place of the folder's own canonry.yaml.")
    secret: list[str] | None = strawberry.field(
        default=None, description="Each `folder:NAME`, `tag:NAME`, `field:NAME` or `heading:NAME`."
    )
    public: list[str] | None = None


async def parcel_of(
    info: Info,
    universe: str | None,
    files: Sequence[FileInput],
    folder: str | None,
    rules: ImportRulesInput | None,
    visibility: Visibility | None,
) -> Parcel:
    info.context.viewer.must_keep("import")
    taken, size = [], 0
    for at, file in enumerate(files):
        try:
            taken.append(await _file(info, universe, file))
        except RefusedError as error:
            raise RefusedError(problem.under("files", at) for problem in error.problems) from None
        check_bytes(size := size + len(taken[-1].data))
    wishes = Wishes(rules.yaml, rules.secret or (), rules.public or ()) if rules else Wishes()
    return Parcel(taken, folder, wishes, None if visibility is None else visibility is Visibility.SECRET)


async def _file(info: Info, universe: str | None, file: FileInput) -> File:
    if [file.text, file.base64, file.upload].count(None) != 2:
        raise refusal(ErrorCode.INVALID, "Give one of text, base64 and upload.")
    if file.upload is not None:
        if universe is None:
            raise refusal(ErrorCode.INVALID, "An upload belongs to a universe. Name it.", "upload")
        uploaded = await info.context.write(uploaded_file, universe, str(file.upload))
        return File(file.name or uploaded.name, uploaded.data)
    try:
        data = base64.b64decode(file.base64 or "", validate=True) if file.text is None else file.text.encode()
    except (binascii.Error, ValueError) as error:
        raise refusal(ErrorCode.INVALID, f"{file.name} is not valid base64: {error}.", "base64") from None
    return File(file.name or "", data)
