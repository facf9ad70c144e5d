"""What both universes start from: one of everything, so that every type of the schema has something to show."""

import json

from tests.graph.assets.shelves import PNG, sent
from tests.graph.goals.wants import wants
from tests.promises.secrets.sides import Deed
from tests.worlds import (
    character,
    create,
    dated,
    declare,
    end,
    fact,
    faction,
    item,
    location,
    relate,
    retcon,
    reveal,
    secret,
    state,
    timekeeping,
)

CALENDAR = {
    "name": "The Reckoning",
    "months": [{"name": "Frost", "days": 30, "leapDays": 1}, {"name": "Harvest", "days": 31}],
    "weekdays": ["Work", "Market", "Rest"],
    "leapYears": [{"every": 4}],
    "eras": [{"name": "New Age", "abbreviation": "NA", "firstYear": 1}],
}
# The player is Ash. Each of the five bands of a veiled meter is 20 wide.
STATE = {
    "meters": {
        "favor": {"default": 10, "visibility": "veiled"},
        "trust": {"default": 10, "visibility": "veiled", "per": "character"},
        "hp": {"max": 1000, "visibility": "public", "per": "character"},
    },
    "clocks": {"siege": {"max": 1000, "visibility": "public"}},
    "tracks": {
        "season": {"values": ["spring", "winter"], "visibility": "public"},
        "omens": {"list": True, "visibility": "public"},
    },
    "endings": {"bride": {"title": "The Bride", "when": "favor >= 50", "score": "favor", "visibility": "public"}},
}

# The one that is played.
STORY = "Dice"
# To be merged and retired.
SPARES = ("crate", "barrel", "sack", "chest", "cask", "trunk")


def declaration(hidden):
    parts = {part: declared | hidden.get(part, {}) for part, declared in STATE.items()}
    return declare(json.dumps(parts))


def asset(name, **details):
    """A picture with its name in its bytes."""
    return {"file": sent(name, PNG + name.encode()), "input": {"visibility": "PUBLIC"} | details}


def opening(archetype):
    """In commits, since a label stands for an id only once its commit is made."""
    first = {
        "@time": (None, timekeeping(calendar=CALENDAR, now="day 3")),
        "@state": (None, lambda schemer: declaration(schemer.hidden_state())),
        "@realm": ("LOCATION", location("Realm", description="A land of river and winter.")),
        "@port": ("LOCATION", location("Port", parent="Realm", aliases=["Old Harbour"])),
        "@inn": ("LOCATION", location("Inn", parent="Port", fields={"locationType": "tavern"})),
        "@ash": ("CHARACTER", character("Ash", parent="Inn", fields={"role": "PC"})),
        "@birch": ("CHARACTER", character("Birch", parent="Port", archetype=archetype)),
        "@cole": ("CHARACTER", character("Cole")),
        "@guild": ("FACTION", faction("Guild", leader="Birch")),
        "@key": ("ITEM", item("Key", parent="Inn", owner="Ash")),
        "@luck": ("CONCEPT", create("CONCEPT", "Luck")),
        "@locket": ("ITEM", item("Locket", details=secret("Ash"))),
        "@member": ("tie", relate("Cole", "MEMBER_OF", "Guild")),
        **{f"@{name}": ("spare", item(name.title(), parent="Port")) for name in SPARES},
    }
    cited = {"evidence": [{"id": each, "quote": "Said"} for each in ("@hello", "@book.passage")]}
    second = {
        "@calm": ("state", state("Birch", "mood", "calm", details=dated("day 1") | cited)),
        "@past": (None, fact("Cole", "Served the crown.", details=cited)),
        "@steady": (None, fact("Cole", "Rings the bell.")),
        "@lore": (None, fact("Port", "The tide turns.", "CONTEXT", activation={"constant": True, "keys": ["tide"]})),
        # A triangle that is torn, and goals that clash and agree.
        "@friend": (None, relate("Birch", "ALLY_OF", "Ash")),
        "@other friend": (None, relate("Birch", "ALLY_OF", "Cole")),
        "@foe": (None, relate("Ash", "ENEMY_OF", "Cole")),
        "@greed": (None, wants("Cole", "GAIN", "Key")),
        "@care": (None, wants("Birch", "PROTECT", "Key")),
        "@duty": (None, wants("Ash", "PROTECT", "Key")),
        "@law": (None, fact("Port", "No luck is had here.", "AXIOM", rule={"forbids": "EVENT", "phrases": ["luck"]})),
        "@breach": (None, fact("Cole", "Had luck at last.", "EVENT", details=dated("day 2"))),
        "@slip": (None, fact("Cole", "Owes a debt.")),
        "@plot": (None, fact("Birch", "Hid the ledger.", "EVENT", details=secret())),
    }
    third = [
        end("@past", details=dated("day 2")),
        retcon("@slip", fact("Cole", "Owes an oath.")),
        reveal("@plot", "Ash", at="day 2"),
    ]
    assets = {
        "@face": asset("face.png", role="PORTRAIT", entity="@birch"),
        "@scan": asset("scan.png", role="ORIGINAL", source="@book"),
        "@chart": asset("chart.png", role="MAP", source="@book", entity="@locket"),
    }
    scene = {"title": "Arrival", "participants": ["@ash", "@birch"], "location": "@inn", "at": "day 2"}
    return [
        [Deed("opening", label, sort, change) for label, (sort, change) in first.items()],
        [
            Deed(
                "opening",
                "@book",
                "source",
                {"passages": ["Said: a bell.", "Oaths."], "visibility": "PUBLIC"},
                "sourceAdd",
            )
        ],
        [Deed("opening", "@saga", "story", {"input": {"title": "Saga", "cast": ["@cole"]}}, "storyCreate")],
        [Deed("opening", "@arrival", "scene", {"story": "@saga", "input": scene}, "sceneCreate")],
        [Deed("opening", "@hello", "turn", {"scene": "@arrival", "input": {"text": "Said: a debt."}}, "turnAppend")],
        [Deed("opening", label, "asset", arguments, "assetAdd") for label, arguments in assets.items()],
        [Deed("opening", label, sort, change) for label, (sort, change) in second.items()],
        [Deed("opening", f"@revision {index}", None, change) for index, change in enumerate(third)],
    ]
