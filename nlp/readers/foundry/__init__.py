"""Foundry VTT's journal entries: one to a file, a list of them, or those of an adventure."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from nlp.errors import ReadError
from nlp.readers.exports import checked, json_of
from nlp.readers.files import File
from nlp.readers.foundry.enrichers import unlabelled_ids
from nlp.readers.foundry.journals import Target, guarded, read_journal
from nlp.readers.foundry.shapes import Journal
from nlp.readers.prose.paragraphs import one_line
from nlp.readers.rules import Rules
from nlp.readers.values import Document, Entry

_OWN_KEYS = frozenset({"_id", "_stats", "ownership", "permission", "flags", "folder"})


def recognises(file: File) -> bool:
    return any(map(_is_journal, _listed(json_of(file))[:20]))


def entries(files: Sequence[File], others: Sequence[File], rules: Rules) -> list[Entry]:
    found = [(file, part, given) for file in files for part, given in _parts(file)]
    journals: dict[int, Journal] = {}
    for at, (file, _, given) in enumerate(found):
        with suppress(ReadError):
            journals[at] = checked(Journal, given, file.name)
    targets = dict(
        target
        for at, journal in journals.items()
        for target in _targets(journal, rules, bool(rules.is_secret(found[at][0])))
    )
    # Foundry's own folders are not exported, so a picture is known by its name, unless two share it.
    counts = Counter(other.path.name for other in others)
    pictures = {other.path.name: other for other in others if counts[other.path.name] == 1}
    return [_entry(*each, journals.get(at), targets, pictures, rules) for at, each in enumerate(found)]


def _entry(
    file: File,
    part: str,
    given: Any,
    journal: Journal | None,
    targets: Mapping[str, Target],
    pictures: Mapping[str, File],
    rules: Rules,
) -> Entry:
    sources = [page.src for page in journal.in_order() if page.type == "image"] if journal else []
    images = {src: picture for src in sources if (picture := pictures.get(PurePosixPath(unquote(src)).name))}
    # Without the times of editing and of export, which change when nothing else does.
    content = journal.model_dump_json(exclude={"flags": {"exportSource"}}) if journal else json.dumps(given)
    linked = [targets.get(id) for id in unlabelled_ids(content)]
    deciding = (content, linked, [image.digest for image in images.values()], rules.bearing_on(content))
    digest = hashlib.sha256(repr(deciding).encode()).hexdigest()

    def read() -> Document:
        name = given.get("name") if isinstance(given, dict) else None
        place = f"{file.name} (entry {str(name or part)[:200]!r})" if part else file.name
        return read_journal(place, journal or checked(Journal, given, place), targets, images, rules.hides_heading)

    return Entry(file, digest, read, part)


def _listed(given: Any) -> list[Any]:
    inner = given.get("journal", given) if isinstance(given, dict) else given
    return inner if isinstance(inner, list) else [given]


def _is_journal(given: Any) -> bool:
    if not isinstance(given, dict):
        return False
    if isinstance(pages := given.get("pages"), list):
        is_page = any(isinstance(page, dict) and isinstance(page.get("text"), dict) for page in pages)
        return is_page or not _OWN_KEYS.isdisjoint(given)
    is_other = "type" in given or "name" not in given
    return "content" in given and not is_other and not (_OWN_KEYS - {"_id", "folder"}).isdisjoint(given)


def _parts(file: File) -> Iterator[tuple[str, Any]]:
    """An entry of a list goes by its id, which a new name or order does not change, and which gives nothing away."""
    listed = _listed(file.json)
    seen: Counter[str] = Counter()
    for at, given in enumerate(listed, 1):
        part = one_line(str(given.get("_id") or ""))[:40] if isinstance(given, dict) else ""
        seen[part] += 1
        yield "" if given is file.json else part if part and seen[part] == 1 else str(at), given


def _targets(journal: Journal, rules: Rules, is_ruled_secret: bool) -> Iterator[tuple[str, Target]]:
    is_hidden = is_ruled_secret or not journal.is_listed or rules.hides_heading(journal.name)
    yield journal.id, Target(one_line(journal.name), is_hidden)
    for page, secret in guarded(journal, rules.hides_heading):
        yield page.id, Target(one_line(page.name), is_hidden or secret)
