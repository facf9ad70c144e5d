"""One way of writing a name, with all that its mentions tell of it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from nlp.extraction import cues
from nlp.extraction.introductions import is_speaker, stated_kind
from nlp.extraction.kinds import NAMED, STATED, votes_for
from nlp.extraction.mentions import Mention
from nlp.extraction.paragraphs import Paragraph
from nlp.extraction.usage import Usage
from nlp.extraction.values import Kind, KnownEntity

PRONOUN_GENDERS = dict.fromkeys(("he", "him", "his", "himself"), "he") | dict.fromkeys(("she", "her", "herself"), "she")
SPELLED_OUT = {
    "dr": "doctor",
    "capt": "captain",
    "capn": "captain",
    "prof": "professor",
    "col": "colonel",
    "gen": "general",
    "lt": "lieutenant",
    "sgt": "sergeant",
    "rev": "reverend",
    "mister": "mr",
    "mme": "madame",
    "mlle": "mademoiselle",
}
_AGES = cues.word_set("old young big little")
_REACH = 25


@dataclass(eq=False)
class Variant:
    """A spelling as its titles, its `core` and what follows "of" or "the": Queen | Ansa Roe | Orm."""

    key: str
    mentions: list[Mention]
    labels: Counter[str]
    usage: Usage

    def __post_init__(self) -> None:
        head, link, tail = self.key.partition(" of " if " of " in self.key else " the ")
        is_byname = link == " the " and tail not in cues.ORDINALS
        self.tail = "" if is_byname else tail.removeprefix("the ")
        # What tells two of one name apart: Old and Young Roe, Ansa the Bold and Ansa the Meek.
        self.epithets = {tail} if is_byname else set()
        self.core = head.split()
        self.titles: set[str] = set()
        while len(self.core) > 1 and self._is_prefix(*self.core[:2]):
            word = self.core.pop(0)
            self.titles |= {SPELLED_OUT.get(word, word)} if word in cues.TITLES else set()
            self.epithets |= {word} & _AGES
        # "My aunt Roe" and "young Roe" have no capital on what marks them out.
        before = Counter(each.span.doc[max(each.span.start - 1, 0)].text for each in self.mentions)
        usual = {word for word, count in before.items() if 2 * count > len(self.mentions)}
        self.titles |= usual & {"aunt", "uncle"}
        self.epithets |= usual & _AGES

    def _is_prefix(self, word: str, following: str) -> bool:
        is_calling = self.has_article and cues.kind_of_noun(word) == "CHARACTER" and following not in self.usage.lower
        return word in cues.TITLES or word in cues.EPITHETS or (is_calling and not cues.kind_of_noun(following))

    @property
    def place(self) -> tuple[int, int]:
        """Where it is first met."""
        first = self.mentions[0]
        return first.paragraph.index, first.paragraph.block.start + first.span.start_char

    @property
    def known(self) -> tuple[KnownEntity, ...]:
        return self.mentions[0].known

    @cached_property
    def votes(self) -> Counter[Kind]:
        votes = votes_for(self.mentions, self.labels, self.usage)
        kinds = [entity.kind for entity in self.known]
        # Where this text uses a known name otherwise, its own usage says which longer forms go with it.
        if kinds and not (votes["CHARACTER"] > votes.total() / 2 and self._acts_out_of_kind()):
            return Counter({max(kinds, key=votes.__getitem__): STATED + votes.total()})
        return votes

    def _acts_out_of_kind(self) -> bool:
        is_a_person = any(entity.kind == "CHARACTER" for entity in self.known)
        return not is_a_person and all(each.span.root.dep_ == "nsubj" for each in self.mentions)

    @cached_property
    def kind(self) -> Kind | None:
        """The kind, if the evidence for it is strong and little contested."""
        least = max(NAMED, 2 * self.votes.total() / 3)
        return next((kind for kind, weight in self.votes.items() if weight >= least), None)

    @cached_property
    def leaning(self) -> Kind | None:
        return next((kind for kind, _ in self.votes.most_common(1)), None)

    @cached_property
    def has_article(self) -> bool:
        return 2 * sum(mention.has_article for mention in self.mentions) >= len(self.mentions)

    @property
    def is_an_adjective(self) -> bool:
        """Of a nation or a faith, as far as the recogniser knows."""
        return 2 * self.labels["NORP"] > self.labels.total() and self.usage.is_english(self.key)

    @cached_property
    def is_introduced(self) -> bool:
        """Whether the text says what it is, or lets it speak."""
        return any(stated_kind(mention) or is_speaker(mention) for mention in self.mentions)

    @cached_property
    def sentences(self) -> set[tuple[Paragraph, int]]:
        return {(mention.paragraph, mention.span[0].sent.start) for mention in self.mentions}

    @cached_property
    def pronouns(self) -> Counter[str]:
        """How often "he" or "she" comes next, with no other name between."""
        counts: Counter[str] = Counter()
        for mention in self.mentions:
            if mention.span.root.dep_ == "nsubj":
                ahead = mention.span.doc[mention.span.end : mention.span.end + _REACH]
                word = next((t.lower_ for t in ahead if t.lower_ in PRONOUN_GENDERS or t.pos_ == "PROPN"), "")
                counts.update([PRONOUN_GENDERS[word]] if word in PRONOUN_GENDERS else [])
        return counts

    @cached_property
    def gender(self) -> str | None:
        """By title, or else by the pronoun that clearly tends to come next."""
        if self.titles & cues.FEMALE_TITLES:
            return "she"
        if self.titles & cues.MALE_TITLES:
            return "he"
        return next((gender for gender, n in self.pronouns.most_common(1) if 3 * n > 2 * self.pronouns.total()), None)


def respellings(key: str) -> set[str]:
    """The keys of what is the same name to a reader: Dr and Doctor Roe, the Hall of Mirrors and the Mirror Hall."""
    first, _, rest = key.partition(" ")
    title = SPELLED_OUT.get(first, first)
    keys = {f"{each} {rest}" for each in (title, *SPELLED_OUT) if rest and SPELLED_OUT.get(each, each) == title}
    head, _, tail = key.partition(" of ")
    modifier, _, noun = key.rpartition(" ")
    if tail and cues.kind_of_noun(head) and tail.endswith("s"):
        keys.add(f"{tail.removeprefix('the ').removesuffix('s')} {head}")
    elif modifier and not tail and cues.kind_of_noun(noun):
        keys |= {f"{noun} of {article}{modifier}s" for article in ("", "the ")}
    return keys - {key}
