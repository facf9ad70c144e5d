"""The files that come with a shared folder and are about the folder, rather than its world."""

import re

from nlp.readers.files import File

_SUFFIX = r"(?i:\.(?:md|markdown|txt|rst|html?|pdf))?"
_IN_ANY_CASE = re.compile(rf"(?i:(?:un)?licen[cs]e|copying|copyright|changelog|contributing|code.of.conduct){_SUFFIX}")
# In lower case, "Notice" and "Authors" may well be lore.
_IN_CAPITALS = re.compile(
    rf"(?:(?:LICEN[CS]ES?|COPYING)(?:[-._][\w.-]+)?|[A-Z\d]+[-_]LICEN[CS]E|NOTICE|AUTHORS|CONTRIBUTORS|OGL){_SUFFIX}"
)


def is_paperwork(file: File) -> bool:
    """Only at the top of a folder. A note with front matter is somebody's own, whatever it is called."""
    has_front_matter = file.data.removeprefix(b"\xef\xbb\xbf").startswith((b"---\n", b"---\r"))
    return bool(_IN_CAPITALS.fullmatch(file.name) or (_IN_ANY_CASE.fullmatch(file.name) and not has_front_matter))
