"""What the party resolved to do, what it gained, and whom it met."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import log1p

import regex

from nlp.recapping import cues
from nlp.recapping.beats import Cast, Pick, any_of
from nlp.recapping.lines import LONG, Sentence, Voice
from nlp.recapping.presence import is_only_meant, is_there
from nlp.recapping.tidying import pattern, tidied
from nlp.recapping.weighing import attributed

_DECIDED = pattern(r"\b(?:decide[sd]?|agree[sd]?|resolve[sd]?|cho(?:se|oses?)|vow(?:s|ed)?|refuse[sd]?) (?:not )?to\b")
_PROPOSED = pattern(
    r"^(?:I think )?(?:let['’]s|we(?: should| need to| have to| must| will|['’]ll|(?:['’]re| are) going to))"
    r"(?: all| just| probably)? (?:go|head|find|ask|talk|investigate|follow|leave|stay|return|help|take|meet|sneak|"
    r"search|visit|kill|save|rescue|track|stop|warn|bring|sail|ride|attack|split|get (?:back|out|to)|check out)\b"
)
_EITHER = pattern(r" or (?!without\b|not\b)")
_VAGUE = pattern(r"\b(?:it|that|this|there|him|them|something|if|or|maybe)\b")
_ERRAND = pattern(r"\b(?:breakfast|lunch|dinner|supper|food|drinks?|snacks?|eat|bed|sleep|nap|bath|out of here)\b")
_WEALTH = (
    r"(?:gold|silver|copper|platinum|coins?|gp|sp|credits|gems?|jewel\w*|potions?|scrolls?|rings?|amulet|necklace|"
    r"sword|dagger|wand|staff|armou?r|shield|keys?|map|book|letter|flask|(?:purse|pouch)(?! of)|treasure|reward)"
)
_GAINED = pattern(
    r"\b(?:(?:you|party)(?:['’]ve| have| guys| all| each| do| also| now| manage to)* "
    r"(?:find|found|gets?|got|receives?|gains?|earn|loots?|pockets?|takes?|steal|wins?|are (?:given|paid|handed))|"
    rf"(?:hands?|gives?|pays?|tosses|rewards?) (?:each of )?(?:you|the party))\b(?:(?! to |"
    rf" that )[^.;]){{0,45}}\b{_WEALTH}\b"
)
_TAKEN = pattern(r"^(?:takes|took|picks up|finds|found|loots|pockets|receives|buys|steals|gains|is given) ")
_NAME = r"(?<!\w['’]s )\p{Lu}\p{Ll}[\p{L}-]*(?: (?:the )?\p{Lu}\p{Ll}[\p{L}-]+){0,2}"
_INTRODUCED = regex.compile(rf"\b(?:[Mm]y name(?: is|['’]s)|[Tt]he name['’]s|(?:[Cc]all me)|(?:meets?|met)) ({_NAME})")
_SPEAKING = regex.compile(rf"({_NAME}),? (?:goes|says|shouts|replies|asks|whispers|nods|sighs|smiles)\b")
_NOBODY = frozenset(
    [
        "He",
        "She",
        "It",
        "They",
        "One",
        "Someone",
        "Somebody",
        "Everyone",
        "Nobody",
        "Who",
        "Which",
        "That",
        "This",
        "And",
        "Then",
        "Just",
    ]
)


def decisions(sentences: Sequence[Sentence], cast: Cast, most: int) -> list[Pick]:
    """A player's proposal counts in a long game only if it names a goal that the narrator then speaks of."""
    picks, goal = [], regex.compile(rf"\b(?:{any_of([*cast.people, *cast.places])}|the (?:{cues.SITES}|inn|tavern))\b")
    for at, each in enumerate(sentences):
        if each.voice is Voice.OTHER or not (_DECIDED.search(each.text) or each.voice is Voice.PLAYER):
            continue
        text = tidied(each)
        if text is None or cues.TABLE.search(text):
            continue
        if (
            _DECIDED.search(text)
            and each.voice is not Voice.PLAYER
            and not cues.UNSURE.search(text)
            and not _EITHER.search(text)
        ):
            picks.append(Pick(each, attributed(each, text), 6))
        elif (
            (proposed := _PROPOSED.match(text)) and len(text.split()) <= 25 and len(text[proposed.end() :].split()) > 1
        ):
            after = (later for later in sentences[at + 1 : at + 150] if later.voice is Voice.NARRATOR)
            borne_out = len(each.words & {word for later in after for word in later.words})
            weight = min(borne_out, 3) + len(each.names) - 2.5 * len(_VAGUE.findall(text)) + 1
            if (weight >= 3 and goal.search(text) and not _ERRAND.search(text)) or len(sentences) <= LONG:
                picks.append(Pick(each, attributed(each, text), weight))
    return _best(picks, most)


def loot(sentences: Sequence[Sentence], party: Collection[str], most: int) -> list[Pick]:
    picks = []
    for each in sentences:
        taker = next((name for name in party if each.text.startswith(f"{name} ")), None)
        taken = taker and _TAKEN.match(rest := each.text[len(taker) + 1 :])
        is_gain = bool(taken and (regex.search(rf"\b{_WEALTH}\b|^[\p{{Ll}} ]+ the \p{{Lu}}\w+\.$", rest)))
        if each.voice in (Voice.OTHER, Voice.PLAYER) or not (is_gain or _GAINED.search(each.text)):
            continue
        text = tidied(each)
        if text and (is_gain or _GAINED.search(text)) and not cues.UNSURE.search(text):
            picks.append(Pick(each, attributed(each, text), 4 + is_gain - len(text) / 200))
    return _best(picks, most)


def people(sentences: Sequence[Sentence], known: Collection[str]) -> dict[str, Pick]:
    """By name, where each first appears. To be spoken of is not to be met: they speak, or the narrator has them act."""
    named = regex.compile(rf"\b({any_of(known)})\b(?!['’]s| \p{{Lu}})")

    def acting(text: str) -> list[str]:
        return [each[1] for each in named.finditer(text) if is_there(text, *each.span())]

    counts = Counter(word for each in sentences for word in set(regex.findall(r"\p{L}+", each.text)))
    # In a long game, a name that the narrator says but once is a joke or a piece of history.
    told = Counter(name for each in sentences if each.voice is Voice.NARRATOR for name in acting(each.text))
    is_short = len(sentences) <= LONG
    found: dict[str, Pick] = {}
    for each in sentences:
        introduced = _INTRODUCED.finditer(each.text) if each.voice in (Voice.OTHER, Voice.NARRATOR) else ()
        names = [it[1] for it in introduced if not is_only_meant(each.text, it.start())]
        if each.voice is Voice.NARRATOR:
            is_story = not (cues.TABLE.search(each.text) or cues.SELF.search(each.text)) and len(each.words) > 2
            doing = [name for name in acting(each.text) if is_story and (is_short or told[name] > 1)]
            names += doing + _SPEAKING.findall(each.text)
        elif each.line.voice is Voice.OTHER and each.line.speaker:
            names.append(each.line.speaker)
        for name in (regex.sub(r"^(?:The|And|So|Then|But) (?=\p{Lu})", "", n) if n not in known else n for n in names):
            first = name.split()[0]
            if (
                name in known
                or name == each.line.speaker
                or (first not in _NOBODY and counts[first] > counts[first.lower()])
            ):
                found.setdefault(
                    name, Pick(each, name, log1p(max(counts[word] for word in name.split() if word != "the")))
                )
    return found


def _best(picks: Sequence[Pick], most: int) -> list[Pick]:
    chosen: list[Pick] = []
    for pick in sorted(picks, key=lambda each: -each.weight):
        its = pick.source.words
        if len(chosen) < most and not any(len(its & each.source.words) > 0.7 * len(its) for each in chosen):
            chosen.append(pick)
    return sorted(chosen, key=lambda each: each.source.place)
