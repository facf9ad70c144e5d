import random
from itertools import product

from graph.mysteries.cases import Clue
from play.copilot.mysteries.clues import ClueStatus, Traced
from play.copilot.mysteries.ways import ways_among
from play.copilot.outlines.footing import Figure
from tests.play.copilot.outlines.desks import Desk, messages, statuses
from tests.worlds import fact, retcon, secret, state

CASE = """
title: The fire
question: Who set it?
suspects: [{name: Vane, isCulprit: true, evidenceFor: [Oil, He smiled]}]
conclusions: [{name: Vane did it, about: [Vane]}]
clues:
  - {name: Oil, text: A cask of oil was bought., holders: [Cook], pointsTo: [Vane did it]}
  - {name: Boots, text: His boots were sooty., holders: [Groom], pointsTo: [Vane did it], about: [Vane]}
  - {name: Debt, text: The policy was doubled., holders: [Ledger], pointsTo: [Vane did it]}
  - {name: Threat, text: A threat was made., holders: [Cook], pointsTo: [Vane did it]}
  - {name: Tramp, text: A tramp slept there., kind: RED_HERRING, holders: [Harbour], pointsTo: [Vane did it]}
"""


def test_the_ways_are_as_many_as_can_be_had_from_different_holders():
    rng, holders = random.Random(9), [Figure(each, each, "CHARACTER") for each in "abcd"]
    for _ in range(60):
        sources = [rng.sample(holders, rng.randint(1, 2)) for _ in range(rng.randint(1, 5))]
        clues = [
            Traced(Clue(name=str(at), secret=str(at)), ClueStatus.PLACED, "", each, [], sources=each)
            for at, each in enumerate(sources)
        ]
        ways = ways_among(clues)
        assert len(ways) == len({way.source for way in ways}) == max(len(set(each)) for each in product(*sources))


def test_a_conclusion_keeps_three_ways_only_while_canon_leaves_them(world):
    desk, fire = Desk.laid(world), {"mystery": "The fire"}
    desk.do("mysteryCreate", yaml=CASE)
    assert "placed first" in desk.refusal("clueDiscover", **fire, clue="Oil")["message"]
    review = desk.do("cluesPlace", "review { id }", **fire)["review"]
    mystery = desk.mystery()
    assert (set(statuses(mystery["clues"]).values()), mystery["conclusions"][0]["short"]) == ({"WAITING"}, 3)

    desk.commit(review)
    desk.do("mysteryEdit", **fire, yaml=CASE)
    mystery = desk.mystery()
    assert (mystery["isSolvable"], len(mystery["conclusions"][0]["ways"])) == (True, 3)
    assert mystery["suspects"] == [
        {"entity": {"name": "Vane"}, "evidenceFor": [{"clue": {"name": "Oil"}}, {"clue": None}]}
    ]
    oil, boots = (each["claimId"] for each in mystery["clues"][:2])
    assert [bool(desk.claim(oil, known_to=each)) for each in ("Cook", "Ada")] == [True, False]
    reworded = {"clues": [{"name": "Oil", "text": "It was lard."}]}
    assert desk.refusal("mysteryEdit", **fire, input=reworded)["code"] == "CONFLICT"

    desk.through("clueDiscover", **fire, clue="Boots", by=["Ada"])
    desk.write(state("Groom", "status", "dead"), state("Mill", "condition", "destroyed"))
    mystery = desk.mystery()
    assert [each["found"] for each in mystery["investigators"]] == [[{"name": "Boots"}], []]
    assert [statuses(mystery["clues"])[each] for each in ("Boots", "Debt")] == ["FOUND", "LOST"]
    assert "two ways, not three" in messages(mystery)
    assert "shares a holder, Cook" in messages(mystery)
    assert mystery["conclusions"][0]["suggestions"][0] == {
        "text": "Put a clue with Clerk, who is tied to Vane.",
        "grounds": [{"text": "Clerk works for Vane."}],
    }

    desk.do("mysteryEdit", **fire, input={"clues": [{"name": "Debt", "holders": ["Clerk"]}]})
    assert "not known to Clerk" in messages(desk.mystery())
    desk.through("cluesPlace", **fire)
    assert desk.mystery()["isSolvable"]
    desk.write(retcon(boots))
    assert "“Boots”: It was retconned." in messages(desk.mystery())


def test_a_clue_can_be_a_secret_that_canon_has_and_no_player_learns_of_the_mystery(world):
    desk = Desk.laid(world)
    desk.write(fact("Vane", "Vane is in debt.", details=secret("Clerk")), fact(None, "It rained.", details=secret()))
    player = desk.player("Ada")
    query = 'query($id: String!) { universe(ref: $id) { story(ref: "Tides"%s) { %s { id } } } }'
    fields = ("mysteries", "outlines", 'mystery(ref: "Why")')
    before = [player.reply(query % ("", each), id=desk.id) for each in fields]

    clues = [
        {"name": "Debt", "secret": desk.claim_id("Vane", "FACT"), "holders": ["Clerk"]},
        {"name": "Rain", "text": "It rained.", "kind": "FLOATING"},
    ]
    desk.do("mysteryCreate", input={"title": "Why", "question": "Why?", "clues": clues})
    assert desk.do("cluesPlace", "review { id }", mystery="Why")["review"] is None
    assert statuses(desk.mystery()["clues"]) == {"Debt": "PLACED", "Rain": "PLACED"}
    assert [player.reply(query % ("", each), id=desk.id) for each in fields] == before
    assert desk.error(query % (', knownTo: "Ada"', "mysteries"), id=desk.id) == "FORBIDDEN"
