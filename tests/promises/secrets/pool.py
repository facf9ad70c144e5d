"""The values that arguments are filled with: what the player knows, and what they might guess."""

from typing import NamedTuple

from tests.promises.secrets.authors import CLAIMS, HORIZON, WORDS
from tests.promises.secrets.histories import GUESSES
from tests.promises.secrets.opening import STORY
from tests.promises.secrets.schemer import CANARY
from tests.worlds import state

SMALL_PAGE = 2


class Each(NamedTuple):
    """A value that is written differently for each side."""

    first: object
    second: object


def for_side(value, side):
    if isinstance(value, Each):
        return value[side]
    if isinstance(value, dict):
        return {key: for_side(each, side) for key, each in value.items()}
    return [for_side(each, side) for each in value] if isinstance(value, list) else value


def _contradictions(world):
    return [each["id"] for each in world.canon("contradictions { nodes { id } }")["contradictions"]["nodes"]]


def pool_of(history):
    """By `owner.argument`, by `argument: Type` or by type, where the owner is a field or an input type.

    The first value of each is one that works. A hidden id goes to both sides as it is, and on the other is absent.
    """
    random, public, sides = history.random, history.public, history.sides

    def both(*labels):
        return [Each(*(side.ids[label] for side in sides)) for label in labels]

    def some(labels, most):
        return random.sample(labels, min(most, len(labels)))

    def known(*sorts, most=2):
        return both(*some(public.all(*sorts), most))

    def hidden(*sorts, most=1):
        return [side.ids[label] for side in sides for label in some(side.schemer.all(*sorts), most)]

    def labelled(label):
        return [side.ids[label] for side in sides if label in side.ids]

    def guessed(ending=""):
        return [guess + ending for guess in GUESSES]

    eras = range(len(sides[0].public_commits))
    commits = [
        Each(*(random.choice(side.commits_of(era)) for side in sides)) for era in [eras[-1], *some(eras[1:-1], 2)]
    ]
    mentions = ["Birch", "Ash", "Key", "Port", "Guild", "Cole", "Nobody", *guessed(), *guessed(" the younger")]
    mentions += [*some(public.names, 2), *labelled("@hidden0"), *labelled("@hidden1"), *both("@locket")]
    claims = [*known("sentence"), *known(*CLAIMS, most=4), *hidden(*CLAIMS, "name", most=4), *hidden("number")]
    sources = [*both("@book"), *hidden("source", most=2)]
    assets = [*both("@face"), *hidden("asset", most=4)]
    turns = [*both("@hello"), *hidden("turn")]
    stories = ["Saga", *known("story"), *guessed(), *hidden("story")]
    scenes = ["Arrival", "1", "2", "3", *known("scene"), *guessed(), *hidden("scene", most=2)]
    reviews = [*both("@review"), *labelled("@their review")]
    plans = [*known("contract"), *known("plan"), *hidden("event", "deadline", "contract", most=3)]
    keys = ["mood", "health", "favor", "trust", "hp", "siege", *guessed(), *guessed(" mark")]
    passages = [side.ids[f"{label}.passage"] for side in sides for label in side.schemer.all("source")[:1]]
    disputes = [Each(*(_contradictions(side.player)[-1] for side in sides))]
    disputes += [
        each for side in sides for each in sorted({*_contradictions(side.world)} - {*_contradictions(side.player)})[:2]
    ]
    games = [STORY, "Saga", *guessed(" game"), *labelled("@their game")]
    bouts = [*both("@bout"), "Match", *labelled("@apart")]
    systems = [*both("@system"), "simple", *labelled("@their system")]
    played = ["Ash", "Wren", *guessed(), *labelled("@prop2")]
    plotted = guessed(" plan")
    return {
        **dict.fromkeys(("game.ref", "game: String"), ("1",)),
        "game: ID": both("@night"),
        "recap.scene": ["1"],
        "recap.party": [["Ash"], guessed()],
        **dict.fromkeys(("keptRecaps.id", "recap: ID"), both("@recap")),
        # These are forbidden, and must be so alike where the first value names something and where it does not.
        **dict.fromkeys((key for name in PLOTS for key in (f"{name}.ref", f"{name}: String")), plotted),
        **dict.fromkeys(("whatIf.id", "whatIf: ID"), labelled("@their what-if")),
        **dict.fromkeys(("key: ID", "step: String", "clue: String", "GameSpeakerInput.character"), ("A notion",)),
        **dict.fromkeys((f"{owner}.story" for owner in BY_GAME), games),
        **dict.fromkeys(("table.scene", "houseRules.scene", "PlayInput.scene"), bouts),
        **dict.fromkeys(("system: String", "gameSystem.ref"), systems),
        **dict.fromkeys((f"{owner}.character" for owner in BY_PLAYED), played),
        "sheet.knownTo": ["Ash", "Wren"],
        "PlayInput.text": ["/status"],
        # Rolled ones would differ by chance.
        "SheetCreateInput.method": ["ARRAY"],
        "raise: String": ["Rigging"],
        "last: Int": [1, SMALL_PAGE],
        **dict.fromkeys(("swipe: Int", "xp: Int"), (1,)),
        **dict.fromkeys(("persona.ref", "rule: ID", "range: ID", "narration: ID"), ("A notion",)),
        **dict.fromkeys(("contradiction.id", "contradiction: ID"), disputes),
        "Boolean": [True, False],
        "Float": [0.5],
        "Mention": mentions,
        "StoryTime": [f"day {day}" for day in (public.today + 1, public.today // 2, public.today, 1, HORIZON + 60)],
        "first: Int": [SMALL_PAGE, 500],
        **dict.fromkeys(("position: Int", "fromPosition: Int"), (0, 1)),
        "passage.id": [*both("@book.passage"), *passages, *turns],
        "titleContains: String": ["o", CANARY, *guessed()],
        **dict.fromkeys(
            ("asOf: Int", "commit.number", "diff.from", "diff.to", "commit: Int", "toCommit: Int"), commits
        ),
        "expectedHead: Int": commits,
        **dict.fromkeys(("universe.ref", "universe: String"), both("@universe")),
        "knownTo: Mention": ["Ash", "Birch", *guessed(), *labelled("@hidden0")],
        "mention: String": [*mentions, "Birc", "I", *(guess[:-1] for guess in GUESSES), "the younger"],
        "prefix: String": ["b", "birch ", CANARY[:3], *(guess[:3] for guess in GUESSES)],
        "key: String": keys,
        "stateKey: String": keys,
        "locationType: String": ["tavern"],
        "stateValue: String": [CANARY],
        "search.text": [" ".join(some(WORDS, 3)), CANARY, "where is the key", "Birch mood", "favor", *guessed()],
        "namedIn.text": ["Birch took the Key to Port.", CANARY, *guessed(), *guessed(" the younger")],
        "type: String": ["ALLY_OF", "MEMBER_OF", "OWNS"],
        **dict.fromkeys(("types: String", "friendly: String"), ("ALLY_OF", "MEMBER_OF", "OWNS", "LOCATED_IN")),
        **dict.fromkeys(("hostile: String", "neutral: String"), ("ENEMY_OF", "MEMBER_OF")),
        "question: String": [f"{asked} {name}?" for name in ("Birch", *guessed()) for asked in QUESTIONS],
        "MessageInput.text": ["Birch has the Key", "the tide", CANARY, *guessed()],
        "speaker: String": ["Birch", *guessed()],
        **dict.fromkeys(("context.character", "knowledgeGap.knower", "knowledgeGap.other"), ("Ash", *mentions)),
        "path.from": ["Cole", *mentions],
        "comparison.entities": [["Birch", "Cole"], *(["Birch", each] for each in ("Guild", *mentions))],
        "budget: Int": [100, 2000],
        "changeSince.asOf": [Each(*(side.commits_of(1)[0] for side in sides)), *commits],
        "scanDepth: Int": [2, 0],
        "depth: Int": [1, 3],
        "within: Int": [20, 1, 2],
        "pairs: Int": [1],
        "skip: Int": [0],
        "roll.dice": ["4d6kh3"],
        "roll.seed": ["7"],
        "NamedNumberInput.value": [1],
        "domain: String": ["magic"],
        **dict.fromkeys(("claim.id", "claim: ID", "claims: ID", "dependsOn: ID"), claims),
        **dict.fromkeys(("source.id", "source: ID", "sources: ID"), sources),
        **dict.fromkeys((f"{owner}.id" for owner in BY_ASSET), assets),
        "offset: Int": [4, -1],
        **dict.fromkeys(("importRun.id", "trackerRun.id", "run: ID", "card.ref"), ("A notion",)),
        **dict.fromkeys(("turn.id", "turn: ID"), turns),
        **dict.fromkeys(("review.id", "review: ID"), reviews),
        **dict.fromkeys(("story.ref", "story: String"), stories),
        **dict.fromkeys(("scene.ref", "scene: String"), scenes),
        **dict.fromkeys(("change: ID", "changes: ID"), (*both("@change"), *labelled("@their change"))),
        "positions: Int": [0, 1],
        "group: ID": ["world"],
        "EvidenceInput.id": [*both("@book.passage"), *turns, *passages],
        "quote: String": ["Said", "xyz"],
        "plan: String": [*plans, *guessed(" event")],
        "deadline: String": [*plans, *guessed(" deadline")],
        "contract: String": [*plans, *guessed(" contract")],
        **dict.fromkeys(
            ("changes: ChangeInput", "input: ChangeInput", "replaceWith: ChangeInput", "consequences: ChangeInput"),
            tuple(state(name, "mood", "odd") for name in ("Birch", *guessed(), *labelled("@hidden0"))),
        ),
        "ending: String": ["bride", *guessed("_end")],
        "ChangeValueInput.key": ["siege", *keys],
        "ChangeValueInput.to": ["55"],
        "yaml: String": ["meters: {favor: {}}", *(f"meters: {{{guess}: {{visibility: public}}}}" for guess in GUESSES)],
        **dict.fromkeys(("name: String", "aliases: String", "addAliases: String"), ("Newcomer", "Key", *guessed())),
        "removeAliases: String": ["Old Harbour", *guessed(" the Younger")],
        "title: String": ["A notion", *guessed(" event"), *guessed(" deadline"), *guessed(" contract")],
        **dict.fromkeys(("every: String", "within: String", "MoveClockInput.by"), ("3 days",)),
        "start: String": ["08:00"],
        "end: String": ["09:00"],
        "days: Int": [30],
        "every: Int": [4],
        "firstYear: Int": [1],
        "tokenRevoke.id": ["tok_0000000000000000"],
        "RestoreChoiceInput.universe": both("@universe"),
        **{f"{name}: String": ["A notion"] for name in PROSE},
    }


QUESTIONS = ("Where is", "Who is", "Who are the allies of", "What happened to", "What is the mood of")
BY_GAME = ("play", "sheet", "sheetCreate", "sheetAdvance", "houseRules")
BY_PLAYED = ("table", "PlayInput", "sheet", "sheetCreate", "sheetAdvance")
PLOTS = ("thread", "outline", "mystery")
BY_ASSET = ("asset", "assetData", "assetEdit", "assetReplace", "assetRemove", "assetRestore")
# Arguments that name nothing which could be secret.
PROSE = (
    *("text", "value", "why", "reason", "message", "terms", "passages", "prompt", "user"),
    *("archetype", "multiverse", "confirmName", "file", "card", "connection", "url", "model", "persona"),
)
