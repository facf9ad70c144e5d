"""What a claim says of someone: that they died, that they live again, or that they did something."""

import regex

from graph.canon.claims import Claim, Event, Relationship, State
from graph.canon.entity import Entity
from graph.contradictions.dossier import ANY, Sieve
from graph.contradictions.marking import answer_in, marked, unmarked
from nlp.lives import ADVERB, AGENT, DIES, KILLED, KILLS, RAISED, RETURNS, UNDEAD, looks_back

_LIFE_KEYS = (
    r"(?:is_?)?(?:alive|living|dead|deceased|undead)|died|death|(?:state_?)?tags"
    r"|(?:(?:life|living|vital|health|current|physical|character)_?)?(?:status|state|condition|health|fate|life|vitality)"
)
_STEMS = "dead|death|die[ds]|deceased|perish|passe. away|drown|fell|kill|sl(?:ain|ew|ays)|murder|execut|assassin|behead"
_TELLING = (
    rf"(?is).*(?:{_STEMS}|hanged|succumb|(?:his|her|their) (?:last|end)|stake"
    rf"|alive|life|surviv|resurrect|reviv|reanim|reborn|back|grave|{UNDEAD}).*"
)
_KILLER, _VICTIM = f"(?:HAS_)?(?:{KILLS.upper()})", f"(?:WAS_)?(?:{KILLED.upper()})_BY|DIED_(?:IN|AT)"
_DEEDS = (
    r"(?:ATTACK|VISIT|BETRAY|JOIN|KILL|MURDER|FOUND|DEFEAT|CAPTUR|RESCU|HIR|COMMAND|SERV|RUL)(?:E?S|ED)"
    r"|LEADS|MEMBER_OF|WORKS_FOR|MARRIE[SD](?:_TO)?|FIGHTS|FOUGHT|MEETS|MET|STOLE|(?:SPOKE|SPEAKS|TRAVELS|TRADES)_(?:TO|WITH)"
)
LIVES = Sieve(STATE=_LIFE_KEYS, RELATIONSHIP=f"{_KILLER}|{_VICTIM}", EVENT=_TELLING, FACT=_TELLING)
DEEDS = Sieve(EVENT=ANY, FACT=ANY, RELATIONSHIP=_DEEDS)

_DOUBT = regex.compile(
    r"\b(?:not|never|nearly|almost|half|if|would|(?:will|may) (?:be|have|die)|might|tried"
    r"|presumed|believe[ds]|thought|thinks?|rumou?r\w*"
    r"|said|says?|claim(?:s|ed)|reported(?:ly)?|supposedly|apparently|seemingly|possibly|probably|maybe|perhaps|fak\w+"
    r"|feign\w*|pretend\w*|playing|dream\w*|vision|left for|officially|or)\b|[?\"]"
)
# A doubt reaches as far as its sentence, except into a clause that has a subject of its own.
_CLAUSES = regex.compile(r" \. | , and (?=nobody|no one|everyone|the )")
_DEAD_VALUE = regex.compile(
    rf"\b(?:dead|deceased|died|perished|drowned|kia|{KILLED})(?:$| (?:[,.;:]|\d|by|in|at|on|and|of|since|from))"
)
_LIVING_VALUE = regex.compile(rf"\b(?:alive|living|risen|{RAISED}|{UNDEAD})\b")
_PASSIVE = (
    r"(?:is|was|were|are|has|had|have|lies?|lay|rests?|rested|remain\w*|rot\w*|die[ds]?|became|becomes|did not|never|no"
    r"|received|left behind|leaves behind|once|used|haunt\w*|and|of"
    r"|inspire[ds]|bequeath\w+|(?:leaves|left) \w+ (?:estate|fortune|lands)|go(?:es)? un\w+|went un\w+)\b"
)
_AFTER_A_VERB = r"(?:the|an?|their|into|to|at|in|on|for|with|through|across|out|up|down|over|together)\b"
_ACTS = regex.compile(
    rf"{AGENT}(?: and(?: (?!{_PASSIVE})\w+){{1,3}}?"
    rf"(?= \w+ed\b| (?:spoke|met|fought|rode|went|drank|sang)\b))?{ADVERB}"
    rf" (?:(?!{_PASSIVE})\w|had (?:dinner|supper|lunch|breakfast|tea|a)\b|(?:is|was) (?:at(?! rest| peace)|present"
    r"|seen|spotted|crowned|elected|\w+ing)\b(?<!missing|lying|rotting))"
    rf"|{AGENT} has(?: just)?{ADVERB} (?!been|died|passed|perished|{_PASSIVE})\w+(?:ed|en)\b"
    r"|\b(?:was|were) \w+ by @(?! 's)|\b(?:(?:spoke|speaks|talk\w*|dine[ds]|drank|argued) with|met|meets) @(?! 's)"
    r"|^(?:\w+ ){1,3}and @ (?:\w+ed|spoke|met|fought|rode|went|drank|sang)\b(?<!died)"
    rf"|^(?:the )?(?:\w+ ){{1,2}}and @ (?!{_PASSIVE}|{_AFTER_A_VERB})\w+ {_AFTER_A_VERB}"
    rf"|^@ and (?:the )?(?:(?!{_PASSIVE}|{_AFTER_A_VERB})\w+ ){{2,3}}{_AFTER_A_VERB}"
)
# In a sentence that does not name them: another subject, or what is done for the dead.
_OF_OTHERS = regex.compile(
    r"^(?!the |an? )(?:\w+ ){1,2}(?:was|were|spoke|met|fought|rode|went|took|gave|found|\w{2,}ed)\b"
    r"|\b(?:funeral|buri\w+|body|corpse|remains|bones|ashes|grave|tomb|crypt|pyre|wake|mourn\w*|memorial|statue|will"
    rf"|remember\w*|honou?r\w*|aveng\w+|inherit\w*|estate|death|anniversary|spirit|laid to rest|cremat\w+|{UNDEAD})\b"
)


def lives(claim: Claim, person: Entity) -> bool | None:
    """False if it tells of their death, True if it has them alive or walking, and None if it does neither."""
    if isinstance(claim, State):
        return lives_by_state(claim)
    if isinstance(claim, Relationship):
        victim = claim.object if regex.fullmatch(_KILLER, claim.type) else claim.subject
        return False if victim == person.uid else None
    said = marked(claim, person)
    if RETURNS.search(said):
        return True
    return False if any(DIES.search(each) and not _DOUBT.search(each) for each in _CLAUSES.split(said)) else None


def lives_by_state(state: State) -> bool | None:
    key, said = regex.sub("^is_?", "", state.key), unmarked(state.value)
    if (answer := answer_in(state.value)) is not None:
        if key in ("alive", "living", "dead", "deceased", "died"):
            return answer == (key in ("alive", "living"))
        return True if answer and key == "undead" else None
    if _DOUBT.search(said):
        return None
    return True if _LIVING_VALUE.search(said) else False if _DEAD_VALUE.search(said) else None


def acts(claim: Claim, person: Entity) -> bool:
    """What is done to the dead, or said of them, is no deed of theirs."""
    # Only an event happens when it is recorded. The rest may be old news.
    if not (claim.date or isinstance(claim, Event)):
        return False
    if isinstance(claim, Relationship):
        return claim.subject == person.uid
    said = marked(claim, person)
    if looks_back(said):
        return False
    if "@" in said:
        return bool(_ACTS.search(said))
    return isinstance(claim, Event) and claim.subject == person.uid and not _OF_OTHERS.search(said)
