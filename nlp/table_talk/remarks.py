"""Sentences about the rules, the dice, the room or the players themselves."""

from collections.abc import Collection, Iterable

import regex

from nlp.names import name_key

_SENTENCE = regex.compile(r"""(?:[^.!?\n]|[.!?](?![.!?"”)]*(?:\s|$)))*+(?:[.!?]++["”)]*+|\n|$)\s*+""")
_NUMBER = (
    r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    r"|twenty)"
)
_SKILL = (
    r"(?:strength|dex(?:terity)?|con(?:stitution)?|intelligence|wisdom|charisma|acrobatics|animal[ ]handling|arcana"
    r"|athletics|deception|history|insight|intimidation|investigation|medicine|nature|perception|performance"
    r"|persuasion|religion|sleight[ ]of[ ]hand|stealth|survival|sanity|skill|ability|death|attack|damage|concentration)"
)
_RULES = regex.compile(
    rf"""\b(?:{_SKILL}\ (?:check|save|saving|roll|modifier|score|bonus)s?|saving\ throws?
    |\d*d(?:4|6|8|10|12|20|100)s?|nat(?:ural)?\ (?:20|1|one|twenty)
    |(?:roll(?:s|ed|ing)?(?:\ for)?|the|in|on|of)\ initiative
    |roll(?:s|ed|ing)?\ (?:an?\ |for\ |your\ |another\ )?(?:{_NUMBER}|{_SKILL}|to\ hit|again|the\ dice)
    |go\ ahead\ and\ roll|re-?roll\w*|hit\ (?:points?|dice)|hp|xp|armou?r\ class|(?-i:AC|DC|NPCs?|[GD]M)|d&d|dnd
    |dungeons?\ (?:master|&|and\ dragons)|(?:with|at|have|has|get|gets|you)\ (?:dis)?advantage(?!\ of)|disadvantage
    |{_NUMBER}\ (?:points?\ of\ )?(?:\w+\ )?damage|{_NUMBER}\ to\ hit|(?:plus|minus)\ {_NUMBER}|bonus\ action
    |(?:my|your|an|his|her)\ (?:re)?action|(?:end|ends|finishes|start|top)\ (?:of\ )?(?:my|your|its|the)\ (?:turn|round)
    |spell\ slots?|cantrips?|proficien\w+|modifiers?|character\ sheets?|(?:my|your)\ character|level\ (?:up|{_NUMBER})
    |(?:attack\ of\ opportunity|opportunity\ attack|sneak\ attack)|ki\ points?|crit|critical\ (?:hit|fail\w*)
    |out\ of\ character|meta-?gam\w+|rule\ ?book|player['’]?s\ handbook|miniatures?|battle\ ?map)\b""",
    regex.I | regex.X,
)
# "17." and "That hits."
_RESULT = regex.compile(
    rf"\W*(?:(?:that['’]s|that is|it['’]s|i got|okay,|oh,) )?(?:an? )?"
    rf"(?:{_NUMBER}(?: total)?|(?:that|\d+) (?:hits|misses))\W*",
    regex.I,
)
_ROOM = regex.compile(
    r"""\b(?:sponsor\w*|episodes?|podcasts?|twitch|youtube|twitter|instagram|patreon|discord\ server|subscrib\w+
    |giveaways?|merch|promo\ code|(?:live\ ?stream|web\ ?site|chat\ ?room)s?|\w+\.(?:com|org|tv)|https?
    |viewers|pizza|wi-?fi|(?:my|your)\ (?:mic|microphone|webcam)|brb|afk|(?:next|last|this|tonight['’]s)\ session)\b""",
    regex.I | regex.X,
)
_OUT_OF_CHARACTER = regex.compile(r"\s*(?:\(\(|[(\[]?OOC\b|//)", regex.I)
_WORD = regex.compile(r"\w+")


def sentences(text: str) -> list[str]:
    """Joined, they are the text."""
    return [each for each in _SENTENCE.findall(text) if each]


def is_of_the_room(text: str) -> bool:
    """Whether it speaks of the show, the stream or the room."""
    return _ROOM.search(text) is not None


class Table:
    """Those who sit at it go by their own names, which no story has."""

    def __init__(self, players: Iterable[str], characters: Collection[str] = (), unmapped: Iterable[str] = ()) -> None:
        taken = {word.casefold() for name in characters for word in _WORD.findall(name)}
        self.players = {word.casefold() for name in players for word in _WORD.findall(name)[:1]} - taken
        # Each may as well be a part that the GM plays, so to name one is not table talk.
        self._unmapped = set(map(name_key, unmapped))

    def is_a_speaker(self, name: str) -> bool:
        """Such a name makes no entity."""
        key = name_key(name)
        return self.names_a_player(name) or not self._unmapped.isdisjoint([key, key.partition(" ")[0]])

    def is_talk(self, text: str) -> bool:
        """Whether most of a turn is. The GM often asks for a roll and tells what happens in one breath."""
        return 2 * len(self.story_in(text)) < len(text) or _OUT_OF_CHARACTER.match(text) is not None

    def story_in(self, text: str) -> str:
        """Without the sentences that are table talk, but for their quotation marks, which others depend on."""
        return "".join(
            "".join(regex.findall(r'["“”]', each)) + " " if self._is_aside(each) else each for each in sentences(text)
        )

    def names_a_player(self, text: str) -> bool:
        """With a capital, and not as a sentence begins "Will you" or "Mark the door"."""
        return any(
            found[0][0].isupper()
            and found[0].casefold() in self.players
            and not (
                found.start() < 2
                and regex.match(r" (?:you|we|i|he|she|they|it|the|an?)\b", text[found.end() :], regex.I)
            )
            for found in _WORD.finditer(text)
        )

    def _is_aside(self, sentence: str) -> bool:
        is_rules = _RULES.search(sentence) or _RESULT.fullmatch(sentence)
        return bool(is_rules) or is_of_the_room(sentence) or self.names_a_player(sentence)
