"""The XML parts of a zipped document."""

from typing import Any

from nlp.errors import ReadError, cause
from nlp.readers import zips
from nlp.readers.files import File

MOST_PART_BYTES = 64 * 2**20


class Package:
    def __init__(self, file: File) -> None:
        self.name = file.name
        # Their makers' readers ignore the case of a part's name, so files get it wrong.
        self.parts = {member.name.lower(): member for member in zips.unpack(file)}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self.parts

    def part(self, name: str) -> File:
        """Named so that a message about it names the document too."""
        if name not in self:
            raise ReadError(f"{self.name} is damaged: its part {name[:200]!r} is missing.")
        member = self.parts[name.lower()]
        place = f"{self.name} (its part {member.name[:200]!r})"
        if len(member.data) > MOST_PART_BYTES:
            raise ReadError(f"{place} unpacks to more than {MOST_PART_BYTES // 2**20} MB. Import it in parts.")
        return File(place, member.data)

    def xml(self, name: str) -> Any:
        """No entity is expanded and nothing is fetched. The parser refuses nesting deeper than 256."""
        from lxml import etree

        part = self.part(name)
        parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
        try:
            root = etree.fromstring(part.data, parser)
        except etree.XMLSyntaxError as error:
            raise ReadError(f"{part.name} is damaged: {cause(error).removesuffix('.')}.") from None
        etree.strip_elements(root, etree.Entity, with_tail=False)
        return root
