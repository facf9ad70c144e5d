"""What each line of a transcript is: the start of a turn, a heading, or more of what came before."""

from collections import Counter
from dataclasses import dataclass, replace

import regex

from nlp.names import is_proper_name, name_key
from nlp.readers.printable import printable
from nlp.readers.secrecy import is_secret_heading
from nlp.readers.transcripts.stamps import STAMP, has_date
from nlp.readers.utterances import voice_of

_NAME = r"(?P<name>\p{L}[\p{L}\p{M}\p{N}_'’.&#,/ -]{0,48}?)"
_STAMPED = rf"(?:[\[(](?P<stamp>{STAMP})[\])]|(?P<stamp>{STAMP}))"
_ASIDE = r"[(\[](?P<aside>[^()\[\]]{1,60})[)\]]"
_BOLD = r"(?:\*\*|__)?"
_COLON = rf"""\s?(?::{_BOLD}(?=\s|$|\p{{Lu}}|["“*(])|：)"""
_LABELS = (
    rf"{_BOLD}{_NAME}{_BOLD}(?:\s?[\[(](?P<stamp>{STAMP})[\])]|\s?{_ASIDE}){{0,2}}{_BOLD}{_COLON}",
    rf"<[@+]?{_NAME}>(?=\s)",  # IRC
    r"\((?P<aside>(?:To|From) (?P<name>[^()]{1,48}))\):",  # A whisper, in a virtual tabletop's log.
)
_TURN = regex.compile(rf"(?:{_STAMPED}\s*+(?:[-–—|]\s*+)?)?(?:{'|'.join(_LABELS)})\s*+")
_DECORATION = r"[\s#=*_~\[\]()–—-]*+"
_SECTION = r"(?i:session|scene|episode|act|part|chapter|day) (?:\d+|[IVXLC]+)\b"
_DATED = regex.compile(
    rf"{_DECORATION}(?:(?:{_SECTION}|(?i:date|session start))[\s:,(–—-]*+)?(?P<stamp>{STAMP}){_DECORATION}"
)
_HEADING = regex.compile(rf"#{{1,6}}\s.*|[=~-]{{2,}}\s.*\s[=~-]{{2,}}|{_SECTION}(?:[:.]?(?:\s+[-–—\p{{Lu}}].*)?)")
_NEW_SECTION = regex.compile(rf"{_DECORATION}{_SECTION}")
# What a form, a stat block, a letter or a log calls its lines.
_FIELD = regex.compile(
    r"""(?:[\w'’]+\ )?(?:name|age|race|species|class|level|gender|sex|pronoun|height|weight|eye|hair|skin|alignment
    |occupation|role|title|rank|type|kind|size|speed|hp|ac|cr|xp|point|str|dex|con|int|wis|cha|strength|dexterity
    |constitution|intelligence|wisdom|charisma|weakness|skill|sense|language|action|attack|damage|range|duration|cost
    |price|effect|trait|ideal|bond|flaw|goal|motivation|motive|fear|like|dislike|quirk|appearance|personality|voice
    |description|background|backstory|history|summary|quote|catchphrase|location|region|population|government|ruler
    |leader|faction|affiliation|status|alias|all(?:y|ie)|enem(?:y|ie)|equipment|inventory|loot|reward|hook|rumou?r
    |note|tag|date|time|author|subject|from|to|cc|re|source|example|tip|hint|question|answer|q|a|pro|nb|ps|todo|info
    |warning|warn|error|debug|session|chapter|scene|campaign|setting|present|absent|players|characters|recap|result
    |success|failure|definition|meaning|https?)(?:e?s)?""",
    regex.X,
)
_LONGEST_HEADING = 100


@dataclass(frozen=True)
class Line:
    number: int
    # After the speaker's name, if it has one.
    text: str
    whole: str
    speaker: str | None = None
    stamp: str | None = None
    # What is said of the speaker in brackets: "as Nott", "GM", "whispering".
    aside: str = ""
    # It begins with a label that is nobody's name, as in "Age: 30".
    is_field: bool = False
    is_heading: bool = False

    @property
    def begins_a_section(self) -> bool:
        return self.is_heading and bool(self.stamp or _NEW_SECTION.match(self.whole))


def read_lines(text: str) -> list[Line]:
    """Those that are not blank."""
    lines = [read_line(number, raw.strip()) for number, raw in enumerate(printable(text).split("\n"), 1) if raw.strip()]
    turns = [line for line in lines if line.speaker]
    counts = Counter(name_key(str(line.speaker)) for line in turns)
    are_stamped = sum(bool(line.stamp) for line in turns) > 0.8 * len(turns)
    spellings: dict[str, str] = {}
    for spelling, _ in Counter(str(line.speaker) for line in turns).most_common():
        spellings.setdefault(name_key(spelling), spelling)

    def settled(line: Line) -> Line:
        if line.speaker is None:
            return line
        name = spellings[key := name_key(line.speaker)]
        # A wrapped sentence may put "the deal: we go" at the start of a line. A handle in lower case comes back.
        is_name = is_proper_name(name) or (" " not in name and counts[key] >= max(2, len(turns) / 100))
        if line.stamp or line.aside or voice_of(name) or (is_name and (counts[key] > 1 or not are_stamped)):
            return replace(line, speaker=name)
        return Line(line.number, line.whole, line.whole, is_field=is_secret_heading(name))

    return list(map(settled, lines))


def read_line(number: int, raw: str) -> Line:
    if len(raw) <= _LONGEST_HEADING:
        if (dated := _DATED.fullmatch(raw)) and has_date(dated["stamp"]):
            return Line(number, raw, raw, stamp=dated["stamp"], is_heading=True)
        if _HEADING.fullmatch(raw):
            return Line(number, raw, raw, is_heading=True)
    turn = _TURN.match(raw)
    if turn is None:
        return Line(number, raw, raw)
    name, rest = " ".join(turn["name"].split()), raw[turn.end() :]
    # "Judge" and "GM" are speakers, "GM notes" and "Secret" are not.
    if not voice_of(name) and (_FIELD.fullmatch(name.lower()) or is_secret_heading(name)):
        return Line(number, raw, raw, is_field=True)
    if len(name.split()) > 6 or regex.search(r"\p{L}{5}\. ", name):
        return Line(number, raw, raw)
    return Line(number, rest, raw, name, turn["stamp"], ", ".join(turn.captures("aside")))
