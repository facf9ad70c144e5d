"""Finds the loose ends of a transcript, and joins those that repeat one another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from nlp.loose_ends import cues
from nlp.loose_ends.cues import ThreadKind
from nlp.loose_ends.lines import Line, Sentence, Transcript, Voice, alike, matter_of, root, sentences, topic_of
from nlp.names import words

# An answer comes within so many lines.
_REPLIES = 4
# Only so many earlier loose ends with a word are compared with a new one, which keeps the work linear.
_COMPARED = 30
_JOINT = cues.pattern(r"[,;] (?:and|but|so) ")
_LINK = cues.pattern(r"^(?:(?:and|but|so|then|well|okay|oh|also|anyway|however),? )+(?=\w)")
# An oath, and a resolve to find something out, are loose ends however little they say.
_PLAIN_ENOUGH = {(ThreadKind.PROMISE, 3), (ThreadKind.QUESTION, 4)}


@dataclass(frozen=True)
class Saying:
    line: int
    kind: ThreadKind
    weight: int
    sentence: Sentence
    what: str
    topic: frozenset[str]

    @property
    def headline(self) -> str:
        """Its sentence, as it can be read alone. What leads up to a promise or a task may be its terms, and stays."""
        text = self.sentence.text
        if self.kind is ThreadKind.QUESTION:
            text = text[max((each.end() for each in _JOINT.finditer(text, 0, text.find(self.what))), default=0) :]
        text = _LINK.sub("", text)
        return text if text == self.sentence.text else text[0].upper() + text[1:]


def loose_ends(lines: Sequence[Line]) -> list[list[Saying]]:
    """Each as the times that it was said. A later line never changes what an earlier one is joined to."""
    found: list[list[Saying]] = []
    having: defaultdict[tuple[ThreadKind, str], list[int]] = defaultdict(list)
    for saying in (each for at in range(len(lines)) for each in _sayings(lines, at)):
        near = sorted({at for word in saying.topic for at in having[saying.kind, word][-_COMPARED:]})
        same = next((found[at] for at in near if _repeats(lines, saying, found[at][0])), None)
        if same is None:
            for word in saying.topic:
                having[saying.kind, word].append(len(found))
            found.append([saying])
        else:
            same.append(saying)
    return found


def settling_line(transcript: Transcript, what: str, later: Sequence[int]) -> tuple[int, str] | None:
    """The last of some lines with a sentence that reads as if the matter were over, and that sentence."""
    topic = matter_of(what)
    deed = next((root(word) for word in words(what) if word in cues.ERRAND.split("|")), None)
    for at in reversed(later[-20:]):
        for each in sentences(transcript.lines[at]):
            said = topic_of(each.text)
            if not (shared := topic & said) or cues.NOT_YET.search(each.text):
                continue
            is_done = deed in said and not each.spoken and len(shared) > max(1, len(topic) * 0.6)
            if is_done or (cues.SETTLED.search(each.text) and len(shared) >= min(2, len(topic))):
                return at, each.text
    return None


def _repeats(lines: Sequence[Line], saying: Saying, first: Saying) -> bool:
    # Two people who promise the same have made two promises.
    by_another = saying.kind is ThreadKind.PROMISE and lines[saying.line].who != lines[first.line].who
    return not by_another and (alike(saying.topic, first.topic) or _forbid_the_same(lines, saying, first))


def _forbid_the_same(lines: Sequence[Line], one: Saying, other: Saying) -> bool:
    """As "Do not leave the town" and "You are not to leave this inn" do."""
    deeds = [found and found[1].lower() for each in (one, other) for found in [cues.FORBIDS.match(each.what)]]
    return bool(deeds[0]) and deeds[0] == deeds[1] and lines[one.line].who == lines[other.line].who


def _sayings(lines: Sequence[Line], at: int) -> Iterator[Saying]:
    line = lines[at]
    if line.voice is Voice.PLAYER and not cues.WORTH_READING.search(line.text):
        return
    for sentence in sentences(line):
        if cues.OF_THE_RULES.search(sentence.text) or cues.UNSURE.search(sentence.text):
            continue
        if saying := _cued(line, at, sentence) or _unanswered(lines, at, sentence):
            yield saying


def _cued(line: Line, at: int, sentence: Sentence) -> Saying | None:
    for cue in cues.CUES:
        if line.voice not in cue.voices or cue.spoken not in (None, sentence.spoken):
            continue
        if sentence.text.endswith("?") and cue.kind is not ThreadKind.QUEST:
            continue
        if found := cue.pattern.search(sentence.text):
            topic = topic_of(found["what"])
            # "I promise I will" says too little to be taken up again.
            if len(topic) >= (1 if (cue.kind, cue.weight) in _PLAIN_ENOUGH else 2):
                return Saying(at, cue.kind, cue.weight, sentence, found["what"], topic)
    return None


def _unanswered(lines: Sequence[Line], at: int, sentence: Sentence) -> Saying | None:
    found = cues.OF_THE_WORLD.search(sentence.text) if sentence.spoken else None
    if not found or cues.AT_THE_TABLE.search(found["what"]) or len(topic := topic_of(found["what"])) < 2:
        return None
    asker = lines[at]
    after = takewhile(lambda line: line.scene == asker.scene, lines[at + 1 : at + 1 + _REPLIES])
    others = (each for each in after if (each.voice, each.who) != (asker.voice, asker.who))
    reply = next((each for each in others if Voice.PLAYER not in {each.voice} & {asker.voice}), None)
    if reply and not cues.NOT_KNOWN.search(reply.text[:200]):
        return None
    return Saying(at, ThreadKind.QUESTION, 3 if reply else 2, sentence, found["what"], topic)
