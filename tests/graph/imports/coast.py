"""A small vault, and ways to look at what came of it."""

MARA = """---
type: npc
aliases: [The Heron]
location: "[[Saltmere]]"
organization: "[[Tide Guild]]"
---
She reads the channel by the colour of the water, and has never once run a ship aground.

## Habits
She keeps bees on the roof of the customs house, and sells the honey to visiting captains.

## GM Notes
She drowned the old harbour master.
"""
VAULT = {
    "People/Mara.md": MARA,
    "Places/Saltmere.md": "---\ntype: location\n---\nA port built on stilts.\n",
    "Tide Guild.md": "---\ntype: faction\n---\nThe pilots' union.\n",
}
BEES = "She keeps bees on the roof of the customs house, and sells the honey to visiting captains."
FIELDS = """sources { id title } edited { title } removed { title } unchanged skipped { message } notices leftOpen
    commits { number } reviews { id changes(first: 100) { nodes { id summary status } } }"""


def summaries(payload, status=None):
    changes = (change for review in payload["reviews"] for change in review["changes"]["nodes"])
    return [change["summary"] for change in changes if status in (None, change["status"])]


def readable(viewer):
    sources = viewer.universe("sources { nodes { title original { name } passages { nodes { text locator } } } }")
    return str(sources) + str(viewer.canon("claims(first: 100) { nodes { text } } entities { nodes { description } }"))
