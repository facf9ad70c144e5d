"""What a user says about their files where no built-in rule does."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Literal

from nlp.errors import ReadError
from nlp.readers.files import File
from nlp.readers.secrecy import is_secret_heading, suggests_secrets
from nlp.readers.selectors import Marks, folder_depth, spaced, squashed
from nlp.readers.values import Kind

# At the top of a folder, a file of this name holds its rules.
RULES_FILE = "canonry.yaml"

Treatment = Kind | Literal["PROSE", "IGNORE"]


@dataclass(frozen=True)
class Meaning:
    """What a field says of its note. A relationship runs from the note to the value, unless it is reversed."""

    use: Literal["relationship", "placement", "alias", "state", "ignore"]
    type: str = ""
    reverse: bool = False


@dataclass(frozen=True)
class Rules:
    folders: Mapping[str, Treatment] = field(default_factory=dict)
    # By `tag_key`; the next two by `squashed`.
    tags: Mapping[str, Treatment] = field(default_factory=dict)
    types: Mapping[str, Treatment] = field(default_factory=dict)
    fields: Mapping[str, Meaning] = field(default_factory=dict)
    secret: Marks = field(default_factory=Marks)
    public: Marks = field(default_factory=Marks)
    keeps_placeholders: bool = False

    def marking(self, *, secret: Iterable[str], public: Iterable[str]) -> "Rules":
        """With more selectors, each `folder:NAME`, `tag:NAME`, `field:NAME` or `heading:NAME`. May raise ReadError."""
        return replace(self, secret=_with(self.secret, secret), public=_with(self.public, public))

    def is_secret(self, file: File) -> bool | None:
        """By its folder. None where no rule speaks of it."""
        folders = file.name.split("/")[:-1]
        secret, public = self.secret.has_folder(folders), self.public.has_folder(folders)
        if secret and public:
            return secret >= public
        return True if secret else False if public else None

    def ignores(self, file: File) -> bool:
        *folders, name = file.name.split("/")
        is_an_apps_own = any(folder.startswith(".") and folder.strip(".") for folder in folders)
        return is_an_apps_own or name.startswith("._") or name == ".md" or self.of_folder(file) == "IGNORE"

    def of_folder(self, file: File) -> Treatment | None:
        folders = file.name.split("/")[:-1]
        found = [(depth, said) for name, said in self.folders.items() if (depth := folder_depth(folders, name))]
        return max(found)[1] if found else None

    def suspect_folders(self, files: Iterable[File]) -> list[str]:
        """The outermost folders whose names suggest secrets, and of which no rule speaks."""
        found = set()
        for file in {file.name.rpartition("/")[0]: file for file in files}.values():
            folders = file.name.split("/")[:-1]
            if self.is_secret(file) or self.ignores(file):
                continue
            # A public folder says nothing of a "GM" folder inside it.
            settled, _ = self.public.has_folder(folders) or (0, 0)
            if depth := next((at + 1 for at in range(settled, len(folders)) if suggests_secrets(folders[at])), 0):
                found.add("/".join(folders[:depth]))
        return sorted(found)

    def hides_heading(self, heading: str) -> bool:
        if self.secret.headings or self.public.headings:
            words = spaced(heading)
            if any(f" {spaced(wanted)} " in f" {words} " for wanted in self.secret.headings):
                return True
            if any(spaced(wanted) == words for wanted in self.public.headings):
                return False
        return is_secret_heading(heading)

    def hides_tag(self, tag: str) -> bool:
        """`tag` is a key."""
        return self.secret.has_tag(tag) or (not self.public.has_tag(tag) and is_secret_heading(tag))

    def hides_field(self, name: str) -> bool:
        return self.secret.has_field(name) or (not self.public.has_field(name) and suggests_secrets(name))

    def bearing_on(self, text: str) -> list[object]:
        """The rules about fields, tags and headings that could apply inside a text."""
        named: list[tuple[str, object]] = list(self.fields.items())
        for side, marks in (("secret", self.secret), ("public", self.public)):
            named += [(name, (side, by)) for by in ("tags", "fields", "headings") for name in getattr(marks, by)]
        letters = squashed.__wrapped__(text) if named else ""
        return [rule for rule in named if squashed(rule[0].partition("=")[0]) in letters]


def read_rules(file: File) -> Rules:
    """May raise ReadError."""
    from nlp.readers.rules_file import validated

    return validated(file)


def _with(marks: Marks, selectors: Iterable[str]) -> Marks:
    lists = asdict(marks)
    for selector in selectors:
        by, _, name = selector.partition(":")
        key = f"{by.strip().lower().removesuffix('s')}s"
        if key not in lists or not name.strip() or (key != "folders" and not squashed(name)):
            raise ReadError(f"{selector!r} selects nothing. Write folder:NAME, tag:NAME, field:NAME or heading:NAME.")
        lists[key] += (name.strip(),)
    return Marks(**lists)
