"""Asks for contexts through GraphQL."""

ENTRY = "part section labels text tokens isShortened reason why"
EVERYTHING = f"text tokens budget at problems entries {{ {ENTRY} }} cuts {{ reason why entry {{ {ENTRY} }} }}"
_TYPES = {
    **dict.fromkeys(("scene", "story", "prompt", "user"), "String"),
    **dict.fromkeys(("recursive", "byMeaning", "evidence"), "Boolean"),
    "character": "Mention",
    "messages": "[MessageInput!]",
    "budget": "Int",
    "scanDepth": "Int",
}
QUERY = f"""query($id: String!, $asOf: Int, $at: StoryTime, $knownTo: Mention,
        {", ".join(f"${name}: {type}" for name, type in _TYPES.items())}) {{
    universe(ref: $id) {{ canon(asOf: $asOf, at: $at, knownTo: $knownTo) {{
        context({", ".join(f"{name}: ${name}" for name in _TYPES)}) {{ {EVERYTHING} }} }} }} }}"""


def _variables(world, messages, arguments):
    return {"id": world.id, "messages": [{"text": each} for each in messages], "byMeaning": False} | arguments


def context(world, *messages, **arguments):
    """Not by meaning, unless that is asked for."""
    return world.run(QUERY, **_variables(world, messages, arguments))["canon"]["context"]


def refusal(world, *messages, **arguments):
    return world.error(QUERY, **_variables(world, messages, arguments))


def lines(world, *messages, **arguments):
    return context(world, *messages, **arguments)["text"].splitlines()


def reasons(made, of="text"):
    return {each[of]: each["reason"] for each in made["entries"]}


def cuts(made):
    return {each["entry"]["text"]: each["reason"] for each in made["cuts"]}


def lore(text, *keys, details=None, subject=None, **settings):
    activation = {"keys": list(keys), **settings}
    claim = {"kind": "CONTEXT", "text": text, "subject": subject, "activation": activation, "details": details}
    return {"addClaim": claim}
