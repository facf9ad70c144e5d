"""What the text does not assert: questions, suppositions, denials, dreams and lies."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import regex

from nlp.extraction.cues import word_set
from nlp.extraction.paragraphs import Paragraph

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_MODALS = word_set("might may would 'd ’d should")
_UNREAL = word_set(
    """if unless whether perhaps maybe suppose supposing assuming imagine possibly probably supposedly allegedly
    reportedly reputedly apparently presumably seemingly purportedly ostensibly hopefully rumoured rumored alleged
    supposed according lest"""
)
_FRAME = regex.compile(
    r"\b(?:in (?:\S+ ){1,3}(?:dream|nightmare|vision|fantasy|imagination|daydream)s?|in (?:theory|legend|myth)"
    r"|(?:rumou?r|legend|word|gossip) (?:has|had|is|says)|by (?:all|some|most) accounts|provided that|as long as"
    r"|(?:they|people|some|folks?) (?:say|said|claim|believe)|it(?: is| was|['’]s) (?:said|thought|believed)"
    r"|or so|in case|as though|(?:I|we) (?:think|guess|reckon|hope|wish|hear|believe|bet))\b",
    regex.I,
)
_DENIALS = word_set(
    "not n't n’t no never neither nor nobody nothing none nowhere hardly scarcely barely almost nearly cannot"
)
_DECEIT = regex.compile(
    r"\b(?:lied(?! down)|(?:he|she|I|\p{Lu}\w+) lies(?=[.,!]| to | \w+ly)|(?:was|is|were) lying(?=[.,;!]| to |$)"
    r"|fib(?:s|bed)|bluff(?:ed|ing)|pretend(?:s|ed|ing)|feign\w+|joked|joking|kidding|jested|(?:untruth|false)ly"
    r"|untruthfully|sarcastically|(?:a|the|all|another|his|her) (?:\w+ )?(?:lie|lies|falsehood|pretence|pretense))\b"
)
_RETRACTION = regex.compile(
    r"\b(?:[Ii]t|[Tt]his|[Tt]hat|[Ww]hich)(?: was| is|['’]s)(?:,? \w+,?){0,3}? (?:an? (?:\w+ )?(?:lie|dream|falsehood"
    r"|ruse|joke|pretence|pretense)|lies|untrue|false|wrong)\b"
    r"|\b(?:[Ii]t|[Tt]his|[Tt]hat) (?:was|is)(?: not|n['’]t) true"
    r"|\b(?:[Nn]one|[Nn]ot a word) of (?:it|this|that|which) (?:was|is) true|\b[Jj]ust (?:kidding|joking)"
)
_DREAMING = regex.compile(r"\b(?:dream(?:ed|t)\b(?! of)|had (?:a|this|another) (?:\w+ )?(?:dream|nightmare|vision)\b)")
_WAKING = regex.compile(r"\b(?:a?woke|wakes?|a?wakened)\b")


def is_question(sentence: Span) -> bool:
    """Judged at the end of the whole sentence, across any semicolons."""
    while sentence[-1].text == ";" and sentence.end < len(sentence.doc):
        sentence = sentence.doc[sentence.end].sent
    return "?" in sentence.text


def is_supposed(words: Span) -> bool:
    is_marked = any(token.lower_ in _UNREAL for token in words)
    is_inverted = len(words) > 0 and words[0].lower_ in ("had", "were") and words[0].is_sent_start
    return is_marked or is_inverted or bool(_FRAME.search(words.text))


def has_modal(words: Iterable[Token]) -> bool:
    return any(token.lower_ in _MODALS and token.pos_ not in ("PROPN", "NOUN") for token in words)


def is_denied(words: Iterable[Token]) -> bool:
    return any(token.lower_ in _DENIALS for token in words)


def taken_back(paragraph: Paragraph, following: Sequence[Paragraph]) -> set[int]:
    """The starts of the sentences that the text, here or straight after, gives away as a lie or a dream."""
    sentences = list(paragraph.doc.sents)
    told = " ".join(each.text for each in sentences if not paragraph.is_spoken(each[0]))
    sequel = next((each.doc[0].sent.text for each in following if not each.is_spoken(each.doc[0])), "")
    is_answered = any(each.dialogue.speeches for each in following)
    starts: set[int] = set()
    if _RETRACTION.search(sequel):
        starts.update(each.start for each in sentences)
    if _DECEIT.search(told) or _RETRACTION.search(told) or (not is_answered and _DECEIT.search(sequel)):
        starts.update(each.start for each in sentences if paragraph.is_spoken(each[0]))
    is_dreaming = False
    for at, sentence in enumerate(sentences):
        text = sentence.text
        is_dreaming = bool(_DREAMING.search(text)) or (is_dreaming and not _WAKING.search(text))
        if is_dreaming:
            starts.add(sentence.start)
        if _RETRACTION.search(text):
            starts.update(each.start for each in sentences[0 if "dream" in text else max(at - 1, 0) : at + 1])
    return starts
