"""A Kanka campaign export, whose files refer to each other by id."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any, NoReturn

from nlp.errors import ReadError
from nlp.readers.exports import checked, json_of
from nlp.readers.files import File
from nlp.readers.kanka.campaign import Campaign, Page
from nlp.readers.kanka.links import links
from nlp.readers.kanka.pages import read_page
from nlp.readers.kanka.shapes import Guarded, Record
from nlp.readers.kanka.texts import MENTION
from nlp.readers.rules import Rules
from nlp.readers.selectors import tag_key
from nlp.readers.values import Entry, Picture


def recognises(file: File) -> bool:
    given = json_of(file)
    return _is_entity(given) or _is_bookkeeping(file, given)


def entries(files: Sequence[File], others: Sequence[File], rules: Rules) -> list[Entry]:
    pages, failed = [], []
    for file in files:
        if _is_entity(file.json):
            try:
                pages.append(Page(file, checked(Record, file.json, file.name)))
            except ReadError as error:
                failed.append(Entry(file, file.digest, partial(_refuse, error)))
    tags = {page.record.id: tag_key(page.name) for page in pages if page.type == "tag"}
    pages = [replace(page, is_ruled_secret=_is_ruled_secret(page, tags, rules)) for page in pages]
    campaign = Campaign(pages)
    gallery = _gallery(files, others)
    return [_entry(page, campaign, gallery, rules) for page in pages if not page.is_tool] + failed


def _is_ruled_secret(page: Page, tags: Mapping[int | None, str], rules: Rules) -> bool:
    """By its folder, by a tag such as "Spoilers", or by a note's name such as "GM Notes"."""
    is_tagged = any(rules.hides_tag(tags[row.tag_id]) for row in page.record.entity.entity_tags if row.tag_id in tags)
    return is_tagged or bool(rules.is_secret(page.file)) or (page.kind is None and rules.hides_heading(page.name))


def _is_entity(given: Any) -> bool:
    entity = given.get("entity") if isinstance(given, dict) else None
    return (
        isinstance(entity, dict)
        and "id" in entity
        and any(key in entity for key in ("type_id", "is_private", "entity_id"))
    )


def _is_bookkeeping(file: File, given: Any) -> bool:
    folder, name = file.path.parent.name, file.path.name
    if not isinstance(given, dict):
        return (folder, name) == ("settings", "custom-modules.json") and isinstance(given, list)
    return (
        "kanka_version" in given
        or (name == "campaign.json" and {"id", "name"} <= given.keys())
        or (folder == "settings" and name in ("modules.json", "custom-modules.json"))
        or (folder == "gallery" and "id" in given and ("ext" in given or "is_folder" in given))
    )


def _refuse(error: ReadError) -> NoReturn:
    raise error


def _gallery(files: Sequence[File], others: Sequence[File]) -> dict[str, Picture]:
    """By the name of each file, without its suffix. One in the gallery has its visibility in a file beside it."""
    described = {file.path.stem: file for file in files if file.path.parent.name == "gallery"}
    gallery = {}
    for other in others:
        beside = described.get(other.path.stem)
        with suppress(ReadError):
            secret = beside is not None and checked(Guarded, beside.json, beside.name).secret
            gallery[other.path.stem] = Picture(other, secret=secret)
    return gallery


def _pictures(page: Page, campaign: Campaign, gallery: Mapping[str, Picture]) -> list[Picture]:
    entity = page.record.entity
    picture = gallery.get(entity.image_uuid) or gallery.get(PurePosixPath(entity.image_path).stem)
    if picture is None:
        return []
    shown = campaign.typed("location", page.record.location_id) if page.type == "map" else page if page.kind else None
    secret = picture.secret or page.secret or bool(shown and shown.secret)
    if page.type == "map":
        return [Picture(picture.file, shown.ref if shown else None, "MAP", secret)]
    return [Picture(picture.file, shown.ref if shown else None, "PORTRAIT" if shown else "OTHER", secret)]


def _entry(page: Page, campaign: Campaign, gallery: Mapping[str, Picture], rules: Rules) -> Entry:
    """Its digest covers what it takes from other files: a renamed or newly private neighbour changes it."""
    joined, pictures = links(page, campaign), _pictures(page, campaign, gallery)
    content = page.record.model_dump_json()
    ids = [
        *(int(found["id"]) for found in MENTION.finditer(content)),
        *(each.entity_id for each in page.record.elements),
    ]
    mentioned = [(each.name, each.kind, each.secret) for each in map(campaign.entity, ids) if each]
    shown = [(picture.file.digest, picture.of, picture.secret) for picture in pictures]
    deciding = (content, page.type, page.secret, joined, mentioned, shown, rules.bearing_on(content))
    digest = hashlib.sha256(repr(deciding).encode()).hexdigest()
    return Entry(page.file, digest, partial(read_page, page, campaign, joined, pictures, rules))
