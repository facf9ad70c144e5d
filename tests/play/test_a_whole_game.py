"""Fifty turns, with a fight, a swipe and a fork, through to a committed review."""

import re

from tests.play.games import task_of
from tests.scripted import entity, item, stated
from tests.worlds import fact, secret, state

# By a word that only it has, who knows each secret.
SECRETS = {"forged": {"Hob"}, "heiress": {"Anne"}, "deserter": {"Tom"}, "bugged": {"Anne", "Tom"}, "cursed": set()}
SCRIPT = """
Anne: I look around the Study.
Tom: What do I see?
Anne: I take the pencil.
Tom: I take the Ledger.
Anne: "Hob, whose pencil is this?"
Tom: I search the shelves.
Anne: I drop the plain pencil.
GM: /swipe
Tom: I pick up the pencil.
Tom: I give the pencil to Anne.
Anne: /talk Hob
Anne: Who wrote the will?
Anne: And what is wrong with the Study?
Anne: /done
GM: /fork The burning
Tom: I take a torch.
Anne: I give the pencil to Hob.
GM: /timeline 1
Tom: I listen for the goblin.
GM: /fight goblin
FIGHT
Anne: /roll 2d6
Tom: "Hob, did you see that?"
GM: /rest
"""


def narration(call):
    return "A plain pencil lies on the desk. Something like a goblin stirs. The narrator clears his throat."


def tracking(call):
    said = {each["id"]: each["text"] for each in call.data["messages"]}
    found = [
        *(
            entity(name, kind)
            for name, kind in (("plain pencil", "ITEM"), ("pencil", "ITEM"), ("narrator", "CHARACTER"))
        ),
        item("move", "A plain pencil lies on the desk", entity="plain pencil", into="Study"),
        stated("Study", "Something like a goblin stirs"),
    ]
    return [each | {"message": at} for at, text in said.items() if "desk" in text for each in found][: len(found)]


def readers_of(call):
    """All of whom must know whatever is in a prompt."""
    if task_of(call) in ("speak", "retell"):
        return {re.search(r'"(\w+)"', call.prompt)[1]}
    return {"Anne", "Tom"} if task_of(call) == "narrate" else {"Anne", "Tom", "Hob"}


def test_a_whole_game(party):
    party.write(
        fact("Hob", "Hob forged the will.", details=secret("Hob")),
        fact("Anne", "Anne is the heiress.", details=secret("Anne")),
        fact("Tom", "Tom is a deserter.", details=secret("Tom")),
        fact("Study", "The Study is bugged.", details=secret("Anne", "Tom")),
        fact("Ledger", "The Ledger is cursed.", details=secret()),
        *(state(each, "max_hp", "60") for each in ("Anne", "Tom")),
    )
    party.set_up(driver="audience-aware", sealEvery=0)
    party.script.will(narrate=narration, track=tracking, retell="You watch.")
    seats, head = {"Anne": party.player("Anne"), "Tom": party.player("Tom"), "GM": party}, party.head
    for line in SCRIPT.strip().splitlines():
        while line == "FIGHT" and (fight := party.table("fight { fighters { name isUp } }")["fight"]):
            seats[next(each["name"] for each in fight["fighters"] if each["isUp"])].play("I attack the goblin.")
        if line != "FIGHT":
            who, text = line.split(": ", 1)
            assert seats[who].play(text)["failure"] is None
    while len(party.transcript()) < 50:
        seats["Anne"].play("I wait.")
    review = party.end()
    assert party.head == head
    party.accept(review)

    assert party.names() == ["Anne", "goblin", "Hall", "Hob", "Ledger", "Manor", "pencil", "Sally", "Study", "Tom"]
    assert (party.parent("pencil"), party.parent("Ledger"), party.state("goblin", "hp")) == ("Anne", "Tom", "0")
    assert party.texts("Study", "FACT")[0] == "Something like a goblin stirs."
    assert party.player("Sally").entity("pencil") is None
    told = set()
    for call in party.script.server.calls:
        for word in (word for word in SECRETS if word in call.prompt):
            assert readers_of(call) <= SECRETS[word], (word, call.prompt)
            told.add(word)
    assert told == SECRETS.keys() - {"cursed"}
