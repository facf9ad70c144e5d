"""The tool that gathers all that an assistant needs before it narrates or speaks."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from api.mcp.callers import Call, Caller, InUniverse, caller_of, refused
from api.mcp.lines import TURN, Json, bullets, entry, names, section, turn_lines
from graph.errors import quoted
from nlp.llm.usage import cut_to, tokens_in
from nlp.prompts.quoting import in_quotes

FIGHT = "fight { round fighters { name side isUp health maxHealth conditions out } }"
_MOST_TURNS = 30
# `knownTo` keeps a character from a scene that they were not at, even when the narrator asks.
_TABLE = f"""query($universe: String!, $story: String!, $character: Mention) {{ universe(ref: $universe) {{
    mine: story(ref: $story) {{ isPlayed }}
    story(ref: $story, knownTo: $character) {{ title theme cast {{ name }} table(character: $character) {{
        scene {{ id title status }} place company partner {FIGHT} staged recap turns(last: {_MOST_TURNS}) {{ {TURN} }}
    }} }} }} }}"""
_CANON = """query($universe: String!, $character: Mention, $scene: String, $messages: [MessageInput!], $budget: Int,
    $prompt: String) { universe(ref: $universe) { canon { context(character: $character, scene: $scene,
        messages: $messages, budget: $budget, prompt: $prompt, evidence: true) { text problems } } } }"""

# The most of the budget that each part may take. Canon has what they leave.
_STANDING, _TURNS, _RECAP, _STAGED = 0.1, 0.3, 0.15, 0.1


async def get_context(
    call: Call,
    story: Annotated[str | None, Field(description="A story's title or id. With none, you get canon alone.")] = None,
    character: Annotated[
        str | None, Field(description="Only what this character knows. With none, all that your token does.")
    ] = None,
    about: Annotated[
        str | None, Field(description="What is about to be said or done, to bring in what bears on it.")
    ] = None,
    budget: Annotated[int, Field(ge=500, le=16_000, description="The size of the result, in tokens.")] = 3_000,
    universe: InUniverse = None,
) -> str:
    """Get what to know before narrating, or speaking as a character.

    It has the canon that bears on the moment, earlier turns that are near in meaning, a recap, what is staged, who is
    where, any fight, and the last turns with their ids. Secrets are labelled with who knows them.
    """
    caller = await caller_of(call)
    if not (story or character or about):
        raise refused("INVALID", "Give a story, a character or something for it to be about.")
    told = await _story(caller, universe, story, character) if story else None
    table = told and told["table"]
    played, turns = _played(told, budget) if told else ([], [])
    if story and not (table and table["scene"]):
        played += ["", f"No scene of this story {'that they know of ' * bool(character)}has been played yet."]
    messages = [{"speaker": each["speakerName"], "text": each["told"]} for each in turns]
    if told and not turns:
        # With no scene there is nobody at hand, and the first turn will begin one where the cast are.
        messages.append({"text": names(told["cast"])})
    given = {
        "character": character,
        "scene": table and table["scene"] and table["scene"]["id"],
        "messages": messages + [{"text": about}] * bool(about),
        "prompt": "\n".join(each["told"] for each in turns),
        "budget": budget - tokens_in("\n".join(played)),
    }
    canon = (await caller.read(_CANON, universe, **given))["canon"]["context"]
    lines = [canon["text"] or "Canon has nothing that bears on this.", *played]
    return "\n".join(lines + section("Problems", bullets(canon["problems"][:3], 200)))


async def _story(caller: Caller, universe: str | None, story: str, character: str | None) -> Json | None:
    """None if the character does not know it."""
    found = await caller.read(_TABLE, universe, story=story, character=character)
    if found["mine"] is None:
        raise refused("NOT_FOUND", f"No story is called {quoted(story)}. list_stories lists them.")
    if not found["mine"]["isPlayed"]:
        raise refused("CONFLICT", f"{quoted(story)} is not set up for play. A keeper runs: canonry story setup")
    told: Json | None = found["story"]
    return told


def _played(story: Json, budget: int) -> tuple[list[str], list[Json]]:
    """The lines about the game, and the turns that are among them."""
    table = story["table"]
    turns = _last(["\n".join(turn_lines(each)) for each in table["turns"]], budget * _TURNS)
    lines = [
        *section("The story so far", _last(bullets(table["recap"], 4_000), budget * _RECAP)),
        *section("Staged: true in this story, whatever canon says", _last(bullets(table["staged"]), budget * _STAGED)),
        *section("Now", _last(_standing(story)[::-1], budget * _STANDING)[::-1]),
        *section("The last turns", turns),
    ]
    return lines, table["turns"][len(table["turns"]) - len(turns) :]


def _standing(story: Json) -> list[str]:
    table = story["table"]
    scene = table["scene"]
    facts = {
        "scene, ended" if scene and scene["status"] == "COMPLETED" else "scene": scene and scene["title"],
        "place": table["place"],
        "present": scene and ", ".join(map(in_quotes, table["company"])),
        "played by players": names(story["cast"]),
        "talking with": table["partner"],
    }
    lines = [entry([label], words) for label, words in facts.items() if words]
    return lines + fight_lines(table["fight"]) + [entry(["theme"], each) for each in filter(None, [story["theme"]])]


def fight_lines(fight: Json | None) -> list[str]:
    def line(fighter: Json) -> str:
        marks = [f"{fighter['health']} of {fighter['maxHealth']} health", *fighter["conditions"], fighter["out"]]
        labels = [f"fight, round {fight and fight['round']}", in_quotes(fighter["name"]), "is up" * fighter["isUp"]]
        return entry(labels, ", ".join(filter(None, [f"side: {fighter['side']}", *marks])))

    return list(map(line, fight["fighters"])) if fight else []


def _last(lines: Sequence[str], tokens: float) -> list[str]:
    """The last of them that fit. The very last is always in, if only its beginning."""
    kept: list[str] = []
    for line in reversed(lines):
        if (cost := tokens_in(line) + 1) > tokens:
            return kept or [f"{cut_to(line, int(tokens))}… [cut]"]
        kept.insert(0, line)
        tokens -= cost
    return kept
