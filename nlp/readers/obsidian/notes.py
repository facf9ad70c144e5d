"""What can be told of a note without parsing its body."""

import re
from dataclasses import dataclass, field

from nlp.errors import ReadError
from nlp.names import is_malformed, name_key
from nlp.readers.files import File
from nlp.readers.obsidian.front_matter import FrontMatter, Property, read_front_matter
from nlp.readers.obsidian.kinds import treatment
from nlp.readers.obsidian.meanings import ALIAS, is_concealed, meaning_of
from nlp.readers.obsidian.syntax import shown
from nlp.readers.rules import Rules, Treatment
from nlp.readers.secrecy import is_secret_heading
from nlp.readers.selectors import squashed, tag_key
from nlp.readers.values import Kind, Ref

LONGEST_NAME = 200
YES, NO = frozenset({"true", "yes", "on", "y", "1"}), frozenset({"false", "no", "off", "n", "0"})
TYPE_FIELDS = ("kind", "type", "notetype", "entitytype", "fileclass", "category")
_AUDIENCE_FIELDS = frozenset({"visibility", "audience", "access"})
_SHARING_FIELDS = frozenset({"publish", "dgpublish", "share", "public", "playervisible", "revealed"})
_TAG_LINE = re.compile(r"\n(?:%% ?|[Tt]ags::? ?)?((?:#[^\W\d][\w/-]*+[ ,]*+)+)(?:%%)?(?=\n|\Z)")
_TITLE = re.compile(r"\s*# +([\w' .,’-]+)\n")


@dataclass(frozen=True, eq=False)
class Note:
    file: File
    name: str
    treatment: Treatment
    # The words of the vocabulary that it is filed under.
    words: tuple[str, ...] = ()
    front: FrontMatter = field(default_factory=FrontMatter)
    aliases: tuple[str, ...] = ()
    secret: bool | None = None
    error: ReadError | None = None
    is_exported: bool = False  # By Canonry.

    @property
    def kind(self) -> Kind | None:
        return None if self.treatment == "PROSE" or self.treatment == "IGNORE" else self.treatment

    @property
    def ref(self) -> Ref:
        return Ref(self.name, self.file.name)


def read_note(file: File, rules: Rules) -> Note:
    stem = " ".join(file.path.stem.split())
    try:
        front = read_front_matter(file)
    except ReadError as error:
        # Links to it still lead somewhere, so that one slip does not undo the ties of other notes.
        kind, words = treatment(file, (), (), rules)
        return Note(file, stem[:LONGEST_NAME], kind, tuple(words), secret=rules.is_secret(file), error=error)
    written = " ".join([*front.get("tags", "tag"), *_TAG_LINE.findall("\n" + front.body)])
    tags = [tag_key(tag) for tag in (*front.get("tags", "tag"), *written.replace(",", " ").split())]
    kind, words = treatment(file, [shown(each) for each in front.get(*TYPE_FIELDS)], tags, rules)
    name = _name(stem, front, rules)
    if front.get("excalidrawplugin"):
        kind = "IGNORE"
    elif kind != "IGNORE" and (is_malformed(name) or len(name) > LONGEST_NAME):
        kind = "PROSE"
    aliases = [alias for each in front.properties if meaning_of(each.key, rules) == ALIAS for alias in aliases_in(each)]
    return Note(file, name, kind, tuple(words), front, (name, *aliases), _secrecy(file, front, tags, rules))


def aliases_in(given: Property) -> list[str]:
    """One string may list several, as older versions of Obsidian allowed. "Mira, the Bold" is one."""
    values = [" ".join(shown(value).split()) for value in given.values]
    if len(values) == 1 and not given.is_list:
        values = re.split(r"; *|, +(?![a-z]|[JS]r\b)", values[0])
    return [value for value in values if len(value) <= LONGEST_NAME and not is_malformed(value)]


def is_hidden(given: Property, rules: Rules) -> bool:
    if any(map(rules.hides_field, {given.name, *given.name.split(".")})):
        return True
    return is_concealed(given.key) and not rules.public.has_field(given.name)


def is_flag(given: Property) -> bool:
    return len(given.values) == 1 and given.values[0].lower() in YES | NO


def _marks_the_note(flag: str, rules: Rules) -> bool:
    """`secret: true` does, and `secret_door: true` does not."""
    return rules.secret.has_field(flag) or (rules.hides_field(flag) and is_secret_heading(flag.removeprefix("is")))


def _name(stem: str, front: FrontMatter, rules: Rules) -> str:
    """The file's name, unless the note spells it better."""
    for given in front.get("name")[:1]:
        name = " ".join(shown(given).split())
        if len(name) <= LONGEST_NAME and not is_malformed(name) and not rules.hides_field("name"):
            return name
    spellings = [*front.get("title"), *_TITLE.findall(front.body[:300])[:1]] if stem.islower() else []
    return next((" ".join(each.split()) for each in spellings if name_key(each) == name_key(stem)), stem)


def _secrecy(file: File, front: FrontMatter, tags: list[str], rules: Rules) -> bool | None:
    """What the note says of itself comes before its folder, and secret before public."""
    is_public = any(map(rules.public.has_tag, tags))
    for given in front.properties:
        key, value = squashed(given.name), given.values[0].lower()
        is_on = is_flag(given) and value in YES
        if (
            (is_on and "." not in given.name and _marks_the_note(given.name, rules))
            or any(rules.secret.has_value(given.name, shown(each)) for each in given.values if rules.secret.fields)
            or (key in _SHARING_FIELDS and value in NO)
            or (key in _AUDIENCE_FIELDS and (value == "keeper" or is_secret_heading(value)))
        ):
            return True
        if rules.public.fields:
            is_public |= is_on and rules.public.has_field(given.name)
            is_public |= any(rules.public.has_value(given.name, shown(each)) for each in given.values)
    if any(map(rules.hides_tag, tags)):
        return True
    if is_public:
        return False
    # Obsidian shows a file's name as its first heading.
    return rules.hides_heading(file.path.stem) or rules.is_secret(file)
