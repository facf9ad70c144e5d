"""Loads statements from their files.

A file opens with a comment that says what it does and declares each parameter on a line of its own, as
`// $name: meaning`. `<<visible(claim)>>` pastes in `fragments/visible.cypher`, whose first line names its
arguments. Only those files are ever pasted: values are always parameters.
"""

import hashlib
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent
CANON = "canon/v1"

_COMMENT = re.compile(r"^\s*//.*\n", re.MULTILINE)
_DECLARED = re.compile(r"^// \$(\w+):", re.MULTILINE)
_USED = re.compile(r"\$(\w+)")
_FRAGMENT = re.compile(r"<<(\w+)\(([^<>]*)\)>>")
_ARGUMENT = re.compile(r"@\w+")


@dataclass(frozen=True)
class Statement:
    name: str
    text: str
    parameters: frozenset[str]


def _source(name: str) -> str:
    return (ROOT / f"{name}.cypher").read_text(encoding="utf-8")


@cache
def _paste(fragment: str, arguments: str) -> str:
    source = _source(f"fragments/{fragment}")
    names = _ARGUMENT.findall(source.partition(")")[0])
    given = dict(zip(names, [part.strip() for part in arguments.split(",") if part], strict=True))
    return _expand(_ARGUMENT.sub(lambda argument: given[argument[0]], _COMMENT.sub("", source))).strip()


def _expand(text: str) -> str:
    return _FRAGMENT.sub(lambda call: _paste(call[1], call[2]), text)


@cache
def statement(name: str) -> Statement:
    """The statement in `cypher/NAME.cypher`."""
    source = _source(name)
    text = _expand(_COMMENT.sub("", source))
    declared, used = frozenset(_DECLARED.findall(source)), frozenset(_USED.findall(text))
    if declared != used:
        raise ValueError(f"cypher/{name}.cypher declares {sorted(declared)} but uses {sorted(used)}")
    return Statement(name, text, declared)


def statements(folder: str) -> list[Statement]:
    paths = sorted((ROOT / folder).rglob("*.cypher"))
    return [statement(path.relative_to(ROOT).with_suffix("").as_posix()) for path in paths]


@cache
def canon_version() -> str:
    """What a commit records of the statements that made it: their folder and a digest of their text."""
    digest = hashlib.sha256("".join(each.text for each in statements(CANON)).encode()).hexdigest()
    return f"{CANON.removeprefix('canon/')}+{digest[:8]}"


@dataclass(frozen=True)
class MigrationFile:
    version: int
    name: str
    checksum: str
    statements: tuple[Statement, ...]


def migration_files(folder: Path = ROOT / "migrations") -> list[MigrationFile]:
    """The files named `V0001__name.cypher`, oldest first. Statements end with a semicolon."""
    found = []
    for path in sorted(folder.glob("V*__*.cypher")):
        source = path.read_text(encoding="utf-8")
        texts = [text.strip() for text in _COMMENT.sub("", source).split(";") if text.strip()]
        found.append(
            MigrationFile(
                version=int(path.stem[1:].partition("__")[0]),
                name=path.stem,
                checksum=hashlib.sha256(source.encode()).hexdigest(),
                statements=tuple(Statement(f"migrations/{path.stem}", text, frozenset()) for text in texts),
            )
        )
    return found
