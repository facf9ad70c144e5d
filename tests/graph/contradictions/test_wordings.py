"""Canon as a game master writes it: in sentences, with ties that are never ended and a map that comes late."""

from tests.graph.contradictions.checks import found, messages, raised, settle
from tests.graph.contradictions.planted import axiom, event, number_of, on, plant
from tests.worlds import character, create, fact, item, location, move, relate, rename, retcon, state

OWNERS = [relate("Ann", "OWNS", "Sword"), relate("Bo", "OWNS", "Sword")]
HELD = move("Ann", "Cell", **on(1, 9))
BARRED = axiom(None, ["Keep"], forbids="PRESENCE", kind="CHARACTER")
NO_FLYING = axiom("Ann", forbids="EVENT", binds="SUBJECT", phrases=["fly"])
GROUNDED = axiom("Guild", forbids="EVENT", binds="MEMBERS", phrases=["fly"])
MEMBER, FLIGHT = relate("Ann", "MEMBER_OF", "Guild"), event("Ann", "Ann flew.", **on(2))


def said(text, subject="Ann", **more):
    return fact(
        subject, text, involves=[each for each in ("Ann", "Bo", "Orb") if each in text and each != subject], **more
    )


def there(text, place="Inn"):
    return event("Ann", text, involves=[place], **on(4))


CLASHES = [
    ("ALLY_AND_ENEMY", [relate("Ann", "has alliance with", "Bo"), relate("Ann", "wages war on", "Bo")]),
    ("ALLY_AND_ENEMY", [said("Ann is allied with Bo."), relate("Bo", "BITTER_ENEMY_OF", "Ann")]),
    ("ALLY_AND_ENEMY", [said("Ann and Bo are sworn enemies."), said("Bo is Ann's ally.", "Bo")]),
    ("TWO_OWNERS", [said("Ann owns the Orb."), said("The Orb belongs to Bo.", "Orb")]),
    ("TWO_OWNERS", [fact("Sword", "Only one Sword was ever made."), *OWNERS]),
    ("TWO_OWNERS", [fact("Sword", "There is no other like the Sword."), *OWNERS]),
    ("TWO_OWNERS", [fact("Sword", "The only one ever made."), *OWNERS]),
    ("TWO_OWNERS", [fact("Sword", "The Sword is the last elven blade in the world."), *OWNERS]),
    ("ALLY_AND_ENEMY", [said("Ann is at open war with Bo."), said("Bo counts Ann among his allies.", "Bo")]),
    ("TWO_PLACES", [HELD, fact("Ann", "Ann is stationed at the Keep.", involves=["Keep"], **on(3, 5))]),
    ("TWO_PLACES", [HELD, there("Ann enters the Inn.")]),
    ("BROKEN_AXIOM", [BARRED, there("Ann sneaks into the Keep.", "Keep")]),
    ("BROKEN_AXIOM", [GROUNDED, MEMBER, FLIGHT]),
    ("BROKEN_AXIOM", [NO_FLYING, event("Ann", "When Ann saw the cliff she flew.")]),
    ("TWO_PLACES", [HELD, there("At the Inn, Ann sings from dusk to dawn.")]),
    ("BROKEN_AXIOM", [BARRED, there("Ann prays in the Keep.", "Keep")]),
    ("BROKEN_AXIOM", [BARRED, move("Ann", "Keep", **on(1)), there("Ann prays in the Keep.", "Keep")]),
    ("BROKEN_AXIOM", [NO_FLYING, event("Ann", "Ann tried to climb, and then flew.")]),
    (
        "BROKEN_AXIOM",
        [
            axiom("Ann", forbids="RELATIONSHIP", binds="SUBJECT", type="MARRIED_TO", most=1),
            relate("Ann", "MARRIED_TO", "Bo"),
            relate("Cy", "MARRIED_TO", "Ann"),
        ],
    ),
]
LOOK_ALIKES = [
    [said("Ann is an ally of Bo."), relate("Ann", "ENEMY_OF", "Bo", **on(1, 5))],
    [said("Ann is an ally of Bo."), relate("Ann", "ALLY_OF", "Bo", **on(1, 5)), relate("Ann", "FOE", "Bo", **on(5))],
    [said("Ann thinks Bo is an ally of hers."), relate("Ann", "ENEMY_OF", "Bo")],
    [
        relate("Ann", "ALLY_OF", "Bo", **on(1)),
        event("Ann", "Ann betrays Bo.", involves=["Bo"], **on(5)),
        relate("Ann", "ENEMY_OF", "Bo", **on(5)),
    ],
    [said("Ann claims that she owns the Orb."), relate("Bo", "OWNS", "Orb")],
    [fact("Sword", "The Sword is not one of a kind."), *OWNERS],
    [HELD, there("Ann writes to her sister at the Inn.")],
    [HELD, there("Ann hears of a brawl in the Inn.")],
    [fact("Sword", "The Sword is the last thing he forged."), *OWNERS],
    [
        relate("Ann", "AT_WAR_WITH", "Bo", **on(1)),
        event("Ann", "Ann and Bo agree to a truce.", involves=["Bo"], **on(5)),
        relate("Ann", "ALLY_OF", "Bo", **on(6)),
    ],
    [there("Ann dines at the Inn."), there("Ann rides into the Keep.", "Keep")],
    [BARRED, there("Ann peers into the Keep.", "Keep")],
    [GROUNDED, FLIGHT, MEMBER],
    [GROUNDED, MEMBER, FLIGHT, event("Ann", "Ann joins the Guild.", involves=["Guild"], **on(5))],
    [GROUNDED, MEMBER, event("Ann", "As a child, Ann flew.", **on(2))],
    [NO_FLYING, event("Ann", "Ann watches the geese fly south."), event("Ann", "Ann orders the scouts to fly.")],
    [event("Bo", "Bo weds.", **on(8)), lambda id: event("Ann", "Ann prepares for the feast.", **on(2, dependsOn=[id]))],
    [NO_FLYING, event("Ann", "Ann tries to fly, and fails.")],
    [axiom("Ann", forbids="OTHER_VALUE", binds="SUBJECT", key="circle", maximum=9), state("Ann", "circle", "3rd")],
]


def test_usual_wordings_are_found_once_and_their_look_alikes_are_not(world):
    plant(world, [*CLASHES, *((None, each) for each in LOOK_ALIKES)])
    by_case = sorted((number_of(each), each["rule"]) for each in found(world, fields="rule entities { name }"))
    assert by_case == [(number, rule) for number, (rule, _) in enumerate(CLASHES)]


def test_a_place_that_is_mapped_late_was_there_all_along(world):
    world.write(character("Ann"), location("Town"), move("Ann", "Town", **on(1, 9)))
    world.write(location("Inn", parent="Town"), there("Ann sang at the Inn."))
    assert messages(world) == []


def test_a_concept_is_dated_by_its_creation_until_that_is_retconned(world):
    world.write(create("CONCEPT", "War", **on(5)), create("CONCEPT", "Famine", **on(9)))
    world.write(relate("War", "CAUSED", "Famine"), rename("War", "Great War", **on(20)))
    redated = {"correctClaim": {"claim": world.claim_id("Famine", "NAME"), "validFrom": "day 2"}}
    review = world.propose(redated)
    assert [each["rule"] for each in raised(world, review)] == ["EFFECT_BEFORE_CAUSE"]
    world.commit(review)
    (finding,) = found(world)
    settle(world, finding, "RETCON_NEWER")
    assert (messages(world), sorted(world.names())) == ([], ["Famine", "Great War"])


def test_a_secret_concept_stays_secret_when_its_date_is_retconned(world):
    famine = create("CONCEPT", "Famine", details={"validFrom": "day 2", "visibility": "SECRET"})
    world.write(character("Ann"), create("CONCEPT", "War", **on(5)), famine, relate("War", "CAUSED", "Famine"))
    settle(world, *found(world), "RETCON_NEWER")
    assert (messages(world), world.player("Ann").names()) == ([], ["Ann", "War"])


def test_a_sale_ends_an_ownership_until_it_is_retconned(world):
    world.write(
        *(character("Ann"), character("Bo"), item("Orb", description="A ball of glass; no other like it exists.")),
        *(relate("Ann", "OWNS", "Orb", **on(1)), relate("Bo", "OWNS", "Orb", **on(5))),
        event("Ann", "Ann sells the Orb to Bo.", involves=["Orb", "Bo"], **on(5)),
    )
    assert messages(world) == []
    (finding,) = raised(world, world.propose(retcon(world.claim_id("Orb", "EVENT"))))
    assert finding["rule"] == "TWO_OWNERS"
