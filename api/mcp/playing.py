"""Tools for the table. Their docstrings are what an assistant is told of them."""

from typing import Annotated

from pydantic import Field

from api.mcp.callers import ERRORS, AStory, Call, InUniverse, caller_of, refused
from api.mcp.contexts import FIGHT, fight_lines
from api.mcp.lines import TURN, Json, bullets, entry, result, section, text, turn_lines

_ROLL = """query($dice: String!, $values: [NamedNumberInput!], $seed: String) {
    roll(dice: $dice, values: $values, seed: $seed) { expression total working notes } }"""
_PLAY = f"""mutation($universe: String!, $story: String!, $input: PlayInput!, $isRuled: Boolean!) {{
    play(universe: $universe, story: $story, input: $input) {{ turns {{ {TURN} }} notes failure isQuarantined
        ranges {{ first last summary {{ text }} reviews {{ id }} problems }}
        table @include(if: $isRuled) {{ {FIGHT} }} {ERRORS} }} }}"""

_QUOTATION_MARKS = ('"', "“", "«", "「")


async def roll(
    call: Call,
    dice: Annotated[str, Field(description="Such as 2d6+1, 4d6kh3, 1d20+MOD, d% or 4dF.")],
    values: Annotated[dict[str, int] | None, Field(description='For names in it, such as {"MOD": 3}.')] = None,
    seed: Annotated[str | None, Field(description="Makes the roll repeat.")] = None,
) -> str:
    """Roll dice, and record nothing. For a roll that counts in a story, `play` /roll or /check."""
    named = [{"name": name, "value": value} for name, value in (values or {}).items()]
    rolled = (await (await caller_of(call)).send(_ROLL, dice=dice, values=named, seed=seed))["roll"]
    lines = [f"Total: {rolled['total']}", f"{text(rolled['expression'])}: {rolled['working'][:2_000]}"]
    return result(lines + bullets(rolled["notes"]))


async def play(
    call: Call,
    story: AStory,
    text: Annotated[
        str, Field(description='In the first person: I take the key. Or "speech, in quotation marks". Or a /command.')
    ],
    character: Annotated[
        str | None,
        Field(description="Who acts. A player's token has its own. With none, a game master's words are narration."),
    ] = None,
    use_model: Annotated[
        bool, Field(description="Have Canonry's own model answer, if the story has one. /continue and /swipe need it.")
    ] = False,
    universe: InUniverse = None,
) -> str:
    """Record what a character does or says, and get the engine's rulings on it; or run a command.

    The engine moves things, rolls checks and runs fights. Its rulings stand: narrate them, and do not reroll.
    Commands: /take ITEM, /drop ITEM, /give ITEM to NAME, /go PLACE, /talk NAME, /done, /roll DICE,
    /check SKILL [vs DIFFICULTY], /attack NAME, /character [NAME] for a sheet, /status, /undo, and for a game master
    /scene [TITLE], /enter NAME, /exit NAME, and /end [CLOSING WORDS], which sends the scene to a keeper's review.
    /help lists the rest. A turn that says [Next Day] closes the day.
    """
    given = {"text": text, "character": character, "narrate": use_model}
    played = await (await caller_of(call)).write(_PLAY, universe, story=story, input=given, isRuled=True)
    if text.strip().lower() == "/help":
        # These notes are Canonry's own words, and their brackets mean something.
        return result([f"- {each}" for each in played["notes"]])
    return _outcome(played)


async def narrate(
    call: Call,
    story: AStory,
    text: Annotated[str, Field(description="The very words that the players are to get.", pattern=r"\S")],
    speaker: Annotated[
        str | None, Field(description="A non-player character, if the words are their speech. /enter them first.")
    ] = None,
    universe: InUniverse = None,
) -> str:
    """Record your narration, or what a non-player character says. For the narrator's token or a keeper's.

    Call it before you show the words to anyone: the narrator's are refused if they give away or contradict a claim
    that the keeper has protected. Narration changes no canon, and moves nothing.
    """
    words = text.strip()
    if not speaker:
        words = f"/gm {words}"
    elif not words.startswith(_QUOTATION_MARKS):
        words = f"“{words}”"
    given = {"text": words, "character": speaker or None, "narrate": False}
    return _outcome(await (await caller_of(call)).write(_PLAY, universe, story=story, input=given, isRuled=False))


def _outcome(played: Json) -> str:
    if played["isQuarantined"] and not played["turns"]:
        raise refused("QUARANTINED", f"{played['failure']} Do not show those words to a player. Tell it another way.")
    lines = [
        # First, so that it is never what does not fit.
        *section("The model gave no answer", bullets(filter(None, [played["failure"]]))),
        *section("Recorded", [line for turn in played["turns"] for line in turn_lines(turn)]),
        *section("The fight", fight_lines((played.get("table") or {}).get("fight"))),
        *section("For you alone, and not recorded", bullets(played["notes"], 4_000)),
        *section("Sealed, for a keeper to review", [line for each in played["ranges"] for line in _range_lines(each)]),
    ]
    return result(lines or ["Nothing was recorded. To have Canonry's own model go on, set use_model."])


def _range_lines(sealed: Json) -> list[str]:
    labels = [
        f"turns {sealed['first'] + 1} to {sealed['last'] + 1}",
        *(f"review {each['id']}" for each in sealed["reviews"]),
    ]
    summary = sealed["summary"]["text"] if sealed["summary"] else ""
    return [entry(labels, summary), *(f"  {entry(['problem'], each)}" for each in sealed["problems"])]
