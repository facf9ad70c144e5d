"""What a player's English sentence plainly does. Whatever is doubtful is no deed, and is left to the narrator."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

import regex

from nlp.extraction.cues import word_set


class Verb(StrEnum):
    TAKE = "TAKE"
    DROP = "DROP"
    GIVE = "GIVE"
    PUT = "PUT"
    GO = "GO"
    ATTACK = "ATTACK"
    DEFEND = "DEFEND"
    FLEE = "FLEE"
    SURRENDER = "SURRENDER"


@dataclass(frozen=True)
class Act:
    verb: Verb
    # As written, with any article.
    what: str = ""
    to: str = ""
    is_plural: bool = False
    # The verb is one of going far, so a name after it is a place's.
    travels: bool = False
    # The verb is a bare "take", which is as often followed by no thing: a shortcut, a dislike.
    is_loose: bool = False


_SPEECH = regex.compile(
    r"""["“„«「『][^"“”«»」』]*(?:["”“»」』]|$)|(?<!\w)‘.*?(?:’(?!\w)|$)|\(\(.*?(?:\)\)|$)|\(\s*OOC\b[^)]*\)?"""
    r"|\bOOC ?:[^\n]*|\[[^\[\]]*\]",
    regex.I | regex.S,
)
_IDIOM = regex.compile(
    r"\b(?:(?:shoot|steal|sneak)s? (?:\w+ )?an? (?:\w+ )?(?:look|glance|peek|glare|smile|grin|wink|kiss)"
    r"|strikes? (?:up|an? (?:\w+ )?(?:deal|bargain|match|pose|chord|light))|hits? \w+ up|fights? (?:back|down) \w+"
    r"|(?:fight|resist)s? the (?:urge|temptation|impulse)|bends? (?:down|over|forwards?|closer?|low)"
    r"|(?:jump|leap)s? (?:at|in(?= *(?:[,.!]|$))|to (?:\w+ feet|conclusions))|shoves? \w+ hands"
    r"|dodges? \w+ (?:question|subject|gaze)|(?:search(?:es)?|retreats? into) \w+ (?:memory|mind|feelings|thoughts))\b",
    regex.I,
)
_SAYING = regex.compile(
    r"^\W*(?:(?:i|we) )?(?:\w+ly )?(?:say|ask|tell|whisper|shout|reply|answer|greet|call out)\b", regex.I
)
_ADDRESSED = regex.compile(
    r"\b(?:ask|tell|greet|answer|(?:say|whisper|shout|reply|speak|talk|turn|call out)s? (?:to|with))s? "
    r"((?:the )?\S+(?: \p{Lu}\S*)*)"
    r"|^\W*(?:(?i:hey|hello|so|well),? )?(\p{Lu}\S*(?: \p{Lu}\S*)*),"
    r"|, (\p{Lu}\S{0,200}(?: \p{Lu}\S{0,200}){0,5})[.?!]\W*+$"
)
_SENTENCE = regex.compile(r"(?<!\b(?:Mrs?|Ms|Dr|St))[.!;\n*]+")
_CLAUSE = regex.compile(r",? (?:and then|and|then) (?=\p{Ll}|I\b)|, ")
_DOUBT = regex.compile(
    r"\?|n['’]t\b|\b(?:if|unless|would|could|should|might|when|tomorrow|later|not|never|maybe|perhaps|nearly|almost"
    r"|usually|normally|playfully|jokingly|imagines?|in my (?:mind|head|dreams?)"
    r"|(?:want|plan|hope|wish|mean|refuse|pretend|threaten|promise|offer)(?:e?s)? to)\b",
    regex.I,
)
# "Take the key, Hob" is said to him.
_ORDER = regex.compile(r"^\s*+(?!(?i:i|we|let)\b)[^,]*, \p{Lu}\w*\s*$")
_LEAD = (
    r"^(?:(?:then|so|now|next|\w+ly) )*(?:(?P<who>i|we|let['’]s{names})(?:['’]ll| will)? )?"
    r"(?:(?:also|just|then|all|both|\w+ly) )*"
)
_TAIL = regex.compile(
    r" (?:from|off|out|with|to|into|in|on|onto|at|by|for|under|behind|beside|near|before|while|as|so|that|which|who|"
    r"again|too|first|back|away|along|up|down|here|there|now|together|instead|\w{3,}ly)\b.*"
)
_ADVERBIAL = regex.compile(r" (?:from|off|out|with|to|into|in|on|onto|at|by|for|under|behind|beside|near|over|past) ")
_SOME = r"(?P<what>.+?)"
_PATTERNS = {
    Verb.FLEE: r"(?:flees?|retreats?|runs? away)\b.*",
    Verb.SURRENDER: r"(?:surrenders?|yields?)(?: to .*)?",
    Verb.DEFEND: r"(?:dodges?|parry|parries|defends?(?: \w+sel(?:f|ves))?|takes? cover)",
    Verb.ATTACK: rf"(?:attacks?|hits?|strikes?|stabs?|shoots?|slash(?:es)?|punch(?:es)?"
    rf"|swings?(?: \w+ \w+)?(?= at))(?: at)? {_SOME}",
    Verb.GIVE: rf"(?:gives?|hands?|pass(?:es)?)(?: over)? (?:{_SOME}(?: back| over)? to (?P<to>.+)"
    r"|(?P<to>.+?) (?P<what>(?:the|my|an?) .+))",
    Verb.DROP: rf"(?:drops?|(?:puts?|sets?|lays?) down) {_SOME}|(?:puts?|sets?|lays?) {_SOME} down\b.*"
    rf"|leaves? {_SOME} (?:here|behind)",
    Verb.PUT: rf"(?:puts?|places?|sets?|hides?|stows?|leaves?) {_SOME}(?: back)? "
    r"(?:in|into|inside|on|onto|under) (?P<to>.+)",
    Verb.TAKE: rf"(?:takes?|grabs?|pockets?|snatch(?:es)?|picks? up) {_SOME}|picks? {_SOME} up\b.*",
    Verb.GO: r"(?:(?P<far>go(?:es)?|travels?|heads?|rides?|sails?|returns?|sets? (?:off|out))"
    r"|walks?|runs?|moves?|steps?|hurry|hurries)"
    rf"(?: (?:back|over|out|up|down|off|on|straight))* (?:to|into|inside|for) {_SOME}|(?P<far>enters?) {_SOME}",
}
_COMPILED = {verb: regex.compile(pattern, regex.I) for verb, pattern in _PATTERNS.items()}
# What one takes or drops without touching anything.
_FIGURES = word_set(
    """look glance peek seat chair step breath moment minute second while break rest nap walk stroll sip drink swig gulp
    bite puff drag shot swing chance risk guess turn bow bath shower stand position lead hint note time place path road
    route way stairs stair left right job offer deal bait blame watch aim charge cover hit blow beating liking pause
    subject matter act pretence pretense guard voice gaze eyes head hand hands arm arms knee knees shoulder face word
    advice side point opportunity liberty tour ride dive leap listen sniff whiff taste vow oath"""
)
_PORTABLES = word_set(
    """apple arrow axe bag bandage basket blade blanket bolt bone book bottle bowl box brick broom brush bucket candle
    card chain chisel cloak cloth club coat coin compass crowbar cup dagger envelope feather flashlight flask flower
    fork gem glass glove goblet gun hammer hat jar jug key knife ladder lamp lantern letter loaf map match mirror mug
    nail necklace needle net notebook paper pebble pen pencil phone pillow pipe pistol plank plate poker pot potion
    pouch purse quill rag rifle ring rock rope sack scarf scroll shield shovel spade spear spoon staff stick stone sword
    tankard torch towel vial wand wrench"""
)
_DETERMINER = regex.compile(r"^(?:the|an?|my|our|his|her|their|this|that|some|one) ", regex.I)
# "… and the ledger", but not "… and the door opens".
_ANOTHER = regex.compile(r"(?:the|an?|my) (?:\S+ )?\S+(?<![^s]s|ed)|(?:the|my) \S+")
_OTHER_SUBJECT = regex.compile(r"(?:and )?(?:\p{Lu}|(?:he|she|it|they|the|an?|his|her|their|someone)\b)")
_LONGEST_NAME = 6


def is_speech(text: str) -> bool:
    return bool(regex.search(r'["“„«「『]|(?<!\w)‘', text) or _SAYING.match(text))


def addressees(text: str) -> list[str]:
    """The names by which it may be said to someone."""
    speeches = [each.strip('"“”„«»「」『』‘’') for each in _SPEECH.findall(text)]
    found = (next(filter(None, each.groups())) for part in (text, *speeches) for each in _ADDRESSED.finditer(part))
    return list(dict.fromkeys(each.strip('.,:;!?"“”') for each in found))[:5]


def literal(text: str) -> str:
    """Without its speech and asides, and without figures that only sound like deeds: "I steal a glance"."""
    return str(_IDIOM.sub("pause", _SPEECH.sub(".", text)))


def has_adverbial(phrase: str) -> bool:
    """If so its last words are not its head, and "a look at the key" is no key."""
    return _ADVERBIAL.search(phrase) is not None


def bare(phrase: str) -> str:
    return str(_DETERMINER.sub("", phrase.strip()))


def is_indefinite(phrase: str) -> bool:
    return phrase.lower().startswith(("a ", "an "))


def is_figurative(phrase: str) -> bool:
    return phrase.lower().rpartition(" ")[2] in _FIGURES


def is_portable(phrase: str) -> bool:
    return phrase.lower().partition(" of ")[0].rpartition(" ")[2] in _PORTABLES


def readings(phrase: str) -> list[str]:
    """All of it, in case it is a name such as Hall of Echoes at Dusk, and then what comes before any adverbial."""
    return list(dict.fromkeys(each for each in (phrase, _TAIL.sub("", phrase)) if len(each.split()) <= _LONGEST_NAME))


def acts_in(text: str, names: Sequence[str] = ()) -> Iterator[Act]:
    """Those of its writer, who is "I", "we", one of the `names`, or left unsaid. Speech does nothing."""
    lead = regex.compile(_LEAD.format(names="".join(f"|{regex.escape(each)}" for each in names)), regex.I)
    for sentence in _SENTENCE.split(literal(text)):
        if _DOUBT.search(sentence) or _ORDER.match(sentence):
            continue
        who, last = None, None
        for at, clause in enumerate(_CLAUSE.split(" ".join(sentence.split()))):
            opening = lead.match(clause)
            assert opening, "every part of it is optional"
            act = _act(clause[opening.end() :].strip(" ,:-"), opening["who"] or who or "i")
            if act is None and last and last.verb in (Verb.TAKE, Verb.DROP) and _ANOTHER.fullmatch(clause):
                act = Act(last.verb, clause, is_plural=last.is_plural)
            # A clause with no subject has that of the last, which must then be the writer.
            last = act if opening["who"] or who or not at else None
            yield from filter(None, [last])
            if _SAYING.match(clause):
                break
            is_anothers = _OTHER_SUBJECT.match(clause) and not (opening["who"] or last)
            who = None if is_anothers else opening["who"] or who or ("i" if last else None)


def _act(clause: str, who: str) -> Act | None:
    for verb, pattern in _COMPILED.items():
        if found := pattern.fullmatch(clause):
            parts = {name: value or "" for name, value in found.groupdict().items()}
            is_plural = who.lower() == "we" or who.lower().startswith("let")
            is_loose = clause.lower().startswith("take") and not regex.search(r" (?:from|off|out of) ", clause)
            return Act(verb, parts.get("what", ""), parts.get("to", ""), is_plural, bool(parts.get("far")), is_loose)
    return None
