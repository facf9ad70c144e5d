"""An asset says what a file is and who may see it. Its bytes are in chunks, which assets with the same bytes share."""

from enum import StrEnum
from typing import Any

from neomodel import BooleanProperty, DateTimeNeo4jFormatProperty, IntegerProperty, StringProperty
from neomodel.properties import Property, validator

from graph.store.node import Node, one_of, optional

# Part of the archive format: every chunk of a content but its last has this size.
CHUNK_SIZE = 256 * 2**10
LARGEST_ASSET = 256 * 2**20


class AssetRole(StrEnum):
    ORIGINAL = "ORIGINAL"
    PORTRAIT = "PORTRAIT"
    MAP = "MAP"
    OTHER = "OTHER"


class _BytesProperty(Property[bytes]):
    @validator
    def inflate(self, value: Any) -> bytes:
        return bytes(memoryview(value))

    @validator
    def deflate(self, value: Any) -> bytes:
        return bytes(memoryview(value))


class Chunk(Node):
    universe = StringProperty(required=True)
    content = StringProperty(required=True)
    position = IntegerProperty(required=True)
    data = _BytesProperty(required=True)
    # Chunks are written before their asset, so a sweep spares young ones that have none.
    created_at = DateTimeNeo4jFormatProperty(required=True)


class Asset(Node):
    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    # The write that added it, and its place in that write.
    number = IntegerProperty(required=True)
    position = IntegerProperty(required=True)
    # From an import, with its folders. Only the last part is ever shown.
    name = StringProperty(required=True)
    role = one_of(AssetRole, required=True)
    source = optional(StringProperty())
    # It may be one that an open review has yet to make, or that has been merged since.
    entity = optional(StringProperty())
    secret = BooleanProperty(required=True)
    # A keeper chose `secret`, so no import changes it.
    secret_by_hand = BooleanProperty(default=False)
    # What an import stored it as, by which the next one knows it however it has been edited.
    origin = optional(StringProperty())

    content = StringProperty(required=True)
    digest = StringProperty(required=True)
    size = IntegerProperty(required=True)
    media_type = StringProperty(required=True)

    created_at = DateTimeNeo4jFormatProperty(required=True)
    removed_at = optional(DateTimeNeo4jFormatProperty())
    replaced_by = optional(StringProperty())
    # An import removed it, and not a keeper, so a later one may bring the file again.
    is_outdated = BooleanProperty(default=False)

    @property
    def file_name(self) -> str:
        return self.name.rpartition("/")[2] or "file"


class Upload(Asset):
    """A file that waits a day for an import or an asset to use it. It is an Asset so as to share contents with them."""
