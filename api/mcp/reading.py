"""Tools that look things up. Their docstrings are what an assistant is told of them."""

from typing import Annotated, Literal

from pydantic import Field

from api.mcp.callers import Call, InUniverse, KnownTo, caller_of, refused
from api.mcp.lines import CLAIM, Json, bullets, claim_line, entry, left_out, names, result, section, speaker_of, text
from graph.errors import quoted
from nlp.prompts.quoting import in_quotes

_VIEWER = """query($isAdmin: Boolean!) { viewer { name role narrator characters { name } }
    universes(first: 100) @include(if: $isAdmin) { totalCount nodes { id name } } }"""
_STORIES = """query($universe: String!) { universe(ref: $universe) { name description canon { clock { now } }
    stories(first: 100) { totalCount nodes { id title status premise sceneCount isPlayed cast { name } } } } }"""
_SEARCH = f"""query($universe: String!, $knownTo: Mention, $text: String!, $in: [SearchTarget!], $first: Int) {{
    universe(ref: $universe) {{ canon(knownTo: $knownTo) {{ search(text: $text, in: $in, first: $first) {{
        snippet(length: 400) {{ text cutBefore cutAfter }} entity {{ id kind name visibility }} claim {{ {CLAIM} }}
        passage {{ id source {{ title visibility }} }} turn {{ id locator speaker speakerName scene {{ title }} }}
    }} }} }} }}"""
_ENTITY = f"""query($universe: String!, $knownTo: Mention, $ref: Mention!, $named: String!, $first: Int,
    $after: String, $status: [ClaimStatus!]) {{ universe(ref: $universe) {{ canon(knownTo: $knownTo) {{
    resolve(mention: $named) {{ candidates {{ name }} }}
    entity(ref: $ref) {{ id kind name visibility description aliases ancestors {{ name }} values {{ key text }}
        children(first: 30) {{ totalCount nodes {{ name }} }}
        claims(first: $first, after: $after, status: $status,
            kinds: [PLACEMENT, RELATIONSHIP, CONTEXT, FACT, STATE, MEMORY, EVENT, AXIOM]) {{
            pageInfo {{ hasNextPage endCursor }} nodes {{ {CLAIM} }} }} }} }} }} }}"""
_CITED = "text claim { id visibility } entity { id } passage { id } turn { id }"
_ASK = f"""query($universe: String!, $knownTo: Mention, $question: String!) {{ universe(ref: $universe) {{
    canon(knownTo: $knownTo) {{ ask(question: $question) {{ verdict totalCount notes candidates {{ name }}
        sentences {{ text citations {{ {_CITED} }} }} closest {{ {_CITED} }} }} }} }} }}"""

_CLAIMS_A_PAGE, _MOST_CITED = 30, 4


async def list_stories(call: Call, universe: InUniverse = None) -> str:
    """Start here: whose token this is, its universe, and the stories that it knows.

    The admin's token gets the list of universes, until it names one.
    """
    caller = await caller_of(call)
    is_choosing = caller.viewer.is_admin and not universe
    found = await caller.send(_VIEWER, isAdmin=is_choosing)
    viewer = found["viewer"]
    role = "narrator" if viewer["narrator"] else (viewer["role"] or "admin").lower()
    own = f", for {names(viewer['characters'])}" if viewer["characters"] else ""
    lines = [f"Your token is {in_quotes(viewer['name'])}, with the role of {role}{own}."]
    if is_choosing:
        listed = [entry([each["id"]], each["name"]) for each in found["universes"]["nodes"]]
        return result(lines + section("Universes", [*listed, *left_out(found["universes"])] or ["There are none."]))
    world = await caller.read(_STORIES, universe)
    about = bullets(filter(None, [world["description"], (now := world["canon"]["clock"]["now"]) and f"It is {now}."]))
    stories = [*map(_story_line, world["stories"]["nodes"]), *left_out(world["stories"])]
    lines += [f"The universe is {in_quotes(world['name'])}.", *about]
    return result(lines + section("Stories", stories or ["There are none. A keeper makes one: canonry story create"]))


def _story_line(story: Json) -> str:
    labels = [
        story["id"],
        in_quotes(story["title"]),
        story["status"].lower(),
        f"scenes: {story['sceneCount']}",
        f"cast: {names(story['cast'])}" if story["cast"] else None,
        None if story["isPlayed"] else "not set up for play",
    ]
    return entry(labels, story["premise"] or "", 200)


async def search(
    call: Call,
    query: Annotated[str, Field(description="Plain words, with no operators.")],
    within: Annotated[
        list[Literal["entities", "claims", "passages", "turns"]] | None, Field(description="By default, all.")
    ] = None,
    limit: Annotated[int, Field(ge=1, le=30)] = 10,
    known_to: KnownTo = None,
    universe: InUniverse = None,
) -> str:
    """Search by words and by meaning, best first.

    Entities and claims are canon. Passages of sources and turns of play are only evidence, which `propose` can quote.
    """
    targets = [each.upper() for each in within] if within else None
    given = {"knownTo": known_to, "text": query, "in": targets, "first": limit}
    found = await (await caller_of(call)).read(_SEARCH, universe, **given)
    return result([_hit_line(each) for each in found["canon"]["search"]] or ["Nothing was found."])


def _secrecy(thing: Json | None) -> str | None:
    return "secret" if thing and thing["visibility"] == "SECRET" else None


def _hit_line(hit: Json) -> str:
    snippet = hit["snippet"]
    words = "… " * snippet["cutBefore"] + snippet["text"] + " …" * snippet["cutAfter"]
    if claim := hit["claim"]:
        return claim_line(claim | {"text": words})
    if turn := hit["turn"]:
        scene = f" of {in_quotes(turn['scene']['title'])}" if turn["scene"] else ""
        return entry([turn["id"], turn["locator"] + scene, speaker_of(turn), "not canon"], words)
    if passage := hit["passage"]:
        source = passage["source"]
        return entry([passage["id"], f"passage of {in_quotes(source['title'])}", _secrecy(source), "not canon"], words)
    entity = hit["entity"]
    return entry([entity["id"], entity["kind"].lower(), in_quotes(entity["name"]), _secrecy(entity)], words)


async def read_entity(
    call: Call,
    name: Annotated[str, Field(description="Its name, an alias or its id.")],
    include_past: Annotated[bool, Field(description="Also the claims that no longer hold.")] = False,
    after: Annotated[str | None, Field(description="For the next page of claims, as the last one says.")] = None,
    known_to: KnownTo = None,
    universe: InUniverse = None,
) -> str:
    """Read what canon has on a character, location, faction, item or concept, with its claims, newest first.

    What a story has only staged is in `get_context`.
    """
    status = ["CURRENT", *["PAST"] * include_past]
    given = {"ref": name, "named": name, "knownTo": known_to, "first": _CLAIMS_A_PAGE, "after": after, "status": status}
    canon = (await (await caller_of(call)).read(_ENTITY, universe, **given))["canon"]
    if (entity := canon["entity"]) is None:
        near = f" Near spellings: {names(them)}." if (them := canon["resolve"]["candidates"]) else ""
        raise refused("UNKNOWN_ENTITY", f"Nothing in canon is called {quoted(name)}.{near}")
    inside, claims = entity["children"], entity["claims"]
    lines = [
        entry([entity["id"], entity["kind"].lower(), _secrecy(entity)], entity["name"]),
        *([entry(["description"], entity["description"], 4_000)] if entity["description"] else []),
        *([entry(["also called"], ", ".join(entity["aliases"]))] if entity["aliases"] else []),
        *([entry(["inside, nearest first"], names(entity["ancestors"]))] if entity["ancestors"] else []),
        *([entry(["holds"], " ".join([names(inside["nodes"]), *left_out(inside)]))] if inside["nodes"] else []),
        *(entry([f"value {in_quotes(each['key'])}"], each["text"]) for each in entity["values"] if each["text"]),
    ]
    # Before the claims, so that it is there even if they do not all fit.
    if claims["pageInfo"]["hasNextPage"]:
        lines.append(f'It has older claims. For those, give after="{claims["pageInfo"]["endCursor"]}".')
    return result(lines + section("Claims", list(map(claim_line, claims["nodes"]))), 48_000)


async def ask(
    call: Call,
    question: Annotated[str, Field(description='In English, such as "Where is the key?" or "Who leads the Watch?"')],
    known_to: KnownTo = None,
    universe: InUniverse = None,
) -> str:
    """Answer one short question from canon, with the ids of what the answer rests on. No model is called.

    NOT_SAID means that canon is silent, and is not a no.
    """
    found = await (await caller_of(call)).read(_ASK, universe, knownTo=known_to, question=question)
    answer = found["canon"]["ask"]
    lines = [
        f"Verdict: {answer['verdict']}",
        *(entry(_cited(each["citations"]) or ["no citation"], each["text"]) for each in answer["sentences"]),
        *left_out({"totalCount": answer["totalCount"], "nodes": answer["sentences"]}),
        *([f"A name could mean: {text(names(answer['candidates']))}"] if answer["candidates"] else []),
        *section("Nearest, and no answer", [entry(_cited([each]), each["text"]) for each in answer["closest"]]),
        *section("Notes", bullets(answer["notes"])),
    ]
    return result(lines)


def _cited(citations: list[Json]) -> list[str]:
    ids = [each[kind]["id"] for each in citations for kind in ("claim", "entity", "passage", "turn") if each[kind]]
    return ids[:_MOST_CITED] + ["secret"] * any(_secrecy(each["claim"]) for each in citations)
