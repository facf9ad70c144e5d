"""Thirty contradictions and thirty look-alikes. Each case has a cast of its own, named for its number."""

import json
import re

from tests.worlds import create, dated, end, fact, move, relate, retcon, secret, state

CAST = {
    **dict.fromkeys(("Ann", "Bo", "Cy"), "CHARACTER"),
    **dict.fromkeys(("Inn", "Keep", "Cell"), "LOCATION"),
    **dict.fromkeys(("Guild", "Crown"), "FACTION"),
    **dict.fromkeys(("Orb", "Sword"), "ITEM"),
    **dict.fromkeys(("War", "Famine"), "CONCEPT"),
}
_NAMES = re.compile(rf"\b(?:{'|'.join(CAST)})\b")


def on(day, until=None, **more):
    return {"details": dated(f"day {day}", until and f"day {until}", **more)}


def event(subject, text, **more):
    return fact(subject, text, "EVENT", **more)


def axiom(subject, involves=None, details=None, **rule):
    return fact(subject, f"The law of {rule['forbids']}.", "AXIOM", involves=involves, rule=rule, details=details)


def dead(day=10):
    return state("Ann", "status", "dead", **on(day))


# A function is a change that needs the id of the case's first claim.
PLANTED = {
    "DEAD_ACTING": [
        [dead(), event("Ann", "Ann spoke to the party.", **on(12))],
        [state("Ann", "Alive", "FALSE"), event("Ann", "Opened the gate.")],
        [
            event("Bo", "Bo killed Ann.", involves=["Ann"], **on(3)),
            event("Ann", "At dawn Ann buried a chest.", **on(9)),
        ],
        [fact("Ann", "Ann is dead."), event("Bo", "Bo spoke with Ann.", involves=["Ann"])],
        [relate("Ann", "killed by", "Bo", **on(3)), relate("Ann", "JOINED", "Guild", **on(8))],
        [
            state("Ann", "condition", "Deceased", **on(2)),
            event("Ann", "Ann died of a fever.", **on(2)),
            event(None, "The treaty was signed by Ann.", involves=["Ann"], **on(4)),
        ],
    ],
    "TWO_PLACES": [
        [move("Ann", "Inn", **on(5)), move("Ann", "Keep", **on(5))],
        [move("Ann", "Keep", **on(1, 30)), relate("Ann", "LOCATED_IN", "Inn", **on(12, 14))],
        [move("Ann", "Inn"), state("Ann", "Current-Location", "Keep")],
        [move("Ann", "Cell", **on(1, 30)), event("Ann", "Ann sang at the Inn.", involves=["Inn"], **on(7))],
        [
            event("Ann", "Ann dined at the Inn.", involves=["Inn"], details=dated("day 4 19:00")),
            event("Ann", "Ann stood guard in the Keep.", involves=["Keep"], details=dated("day 4 19:00")),
        ],
    ],
    "ALLY_AND_ENEMY": [
        [relate("Ann", "ALLY_OF", "Bo"), relate("Bo", "ENEMY_OF", "Ann")],
        [relate("Guild", "allied with", "Crown", **on(1, 10)), relate("Crown", "atWarWith", "Guild", **on(8, 20))],
        [relate("Ann", "hates", "Bo"), relate("Ann", "ALLY_OF", "Bo")],
        [relate("Ann", "ALLY_OF", "Guild"), relate("Ann", "ENEMY_OF", "Guild", details=secret("Ann"))],
    ],
    "TWO_OWNERS": [
        [relate("Ann", "OWNS", "Orb"), relate("Bo", "OWNS", "Orb")],
        [relate("Ann", "owns", "Orb", **on(1, 9)), relate("Orb", "belongs to", "Guild", **on(5))],
        [relate("Ann", "OWNS", "Orb"), state("Orb", "Owner", "Bo")],
        [fact("Sword", "The Sword is one of a kind."), relate("Ann", "OWNS", "Sword"), relate("Bo", "OWNS", "Sword")],
    ],
    "EFFECT_BEFORE_CAUSE": [
        [event("Keep", "The dam broke.", **on(9)), lambda it: event("Inn", "It flooded.", **on(4, dependsOn=[it]))],
        [event("Bo", "Bo was stabbed.", **on(9)), lambda it: state("Bo", "health", "hurt", **on(8, dependsOn=[it]))],
        [event("Bo", "Bo sang.", **on(9)), lambda it: fact("Ann", "Bo sang.", "MEMORY", **on(2, dependsOn=[it]))],
        [relate("War", "CAUSED", "Famine"), event("War", "It began.", **on(20)), state("Famine", "date", "day 3")],
    ],
    "BROKEN_AXIOM": [
        [
            axiom("Keep", forbids="RELATIONSHIP", binds="SUBJECT", type="rules", direction="IN", most=1),
            relate("Ann", "RULES", "Keep"),
            relate("Bo", "RULES", "Keep"),
        ],
        [
            axiom("Guild", forbids="RELATIONSHIP", binds="MEMBERS", type="MARRIED_TO", direction="BOTH"),
            relate("Ann", "MEMBER_OF", "Guild"),
            relate("Bo", "MARRIED_TO", "Ann"),
        ],
        [axiom(None, forbids="VALUE", key="Blood", values=["green"]), state("Ann", "blood", "Green")],
        [axiom(None, forbids="OTHER_VALUE", key="age", maximum=120), state("Ann", "age", "1,200 years")],
        [
            axiom("Ann", forbids="CHANGE", binds="SUBJECT", key="status", values=["dead"]),
            dead(),
            state("Ann", "status", "alive", **on(15)),
        ],
        [axiom(None, ["Keep"], forbids="PRESENCE", kind="CHARACTER"), move("Cell", "Keep"), move("Ann", "Cell")],
        [
            axiom("Keep", forbids="EVENT", binds="INHABITANTS", phrases=["spell"]),
            move("Ann", "Keep", **on(1)),
            event("Ann", "Ann cast two spells.", **on(3)),
        ],
    ],
}

LOOK_ALIKES = {
    "a flashback": [dead(), event("Ann", "Ann led the charge.", **on(3))],
    "last words": [dead(), event("Ann", "Ann cursed the king.", **on(10))],
    "raised again": [dead(), state("Ann", "status", "alive", **on(11)), event("Ann", "Ann spoke.", **on(12))],
    "a funeral": [dead(), event("Ann", "Ann was buried.", **on(12)), event("Ann", "Ann's will was read.", **on(13))],
    "avenged": [dead(), event("Bo", "Bo avenged Ann and left.", involves=["Ann"], **on(12))],
    "a false belief": [fact("Bo", "Ann is dead.", "MEMORY", involves=["Ann"]), event("Ann", "Ann spoke.")],
    "a faked death": [
        dead(),
        state("Ann", "status", "alive", **on(10, visibility="SECRET")),
        event("Ann", "Ann fled."),
    ],
    "presumed dead": [state("Ann", "status", "presumed dead", **on(2)), event("Ann", "Ann spoke.", **on(12))],
    "a ghost": [dead(), event("Ann", "The ghost of Ann walked the wall.", **on(12))],
    "a retconned death": [dead(), event("Ann", "Ann spoke.", **on(12)), retcon],
    "acted, then died": [event("Ann", "Ann spoke."), state("Ann", "status", "dead")],
    "a journey": [move("Ann", "Inn", **on(1)), move("Ann", "Keep", **on(2)), move("Ann", "Cell")],
    "a room in a house": [move("Cell", "Keep", **on(1)), move("Ann", "Keep", **on(5)), move("Ann", "Cell", **on(5))],
    "one stay after another": [move("Ann", "Inn", **on(1, 5)), move("Ann", "Keep", **on(5, 9))],
    "a busy week": [move("Ann", "Inn", details=dated("week 2")), move("Ann", "Keep", details=dated("week 2"))],
    "away from home": [relate("Ann", "LIVES_IN", "Inn"), move("Ann", "Keep")],
    "wrong about a place": [move("Ann", "Inn"), fact("Bo", "Ann is in the Keep.", "MEMORY", involves=["Ann", "Keep"])],
    "a falling out": [relate("Ann", "ALLY_OF", "Bo", **on(1, 8)), relate("Ann", "ENEMY_OF", "Bo", **on(8))],
    "a peace": [relate("Ann", "ENEMY_OF", "Bo", **on(1)), relate("Ann", "ALLY_OF", "Bo", **on(9)), end],
    "friendly rivals": [
        relate("Ann", "ALLY_OF", "Bo"),
        relate("Ann", "RIVAL_OF", "Bo"),
        relate("Cy", "ENEMY_OF", "Bo"),
    ],
    "a sale": [
        relate("Ann", "OWNS", "Orb", **on(1)),
        relate("Bo", "OWNS", "Orb", **on(6)),
        lambda it: end(it, **on(6)),
    ],
    "a common thing": [relate("Ann", "OWNS", "Sword"), relate("Bo", "OWNS", "Sword")],
    "a loan": [relate("Ann", "OWNS", "Orb"), relate("Orb", "OWNED_BY", "Ann"), relate("Bo", "HOLDS", "Orb")],
    "cause and effect": [
        event("Bo", "Bo fell.", **on(9)),
        lambda it: event("Ann", "Ann wept.", **on(9, dependsOn=[it])),
    ],
    "a vague date": [
        event("Bo", "Bo fell.", **on(10)),
        lambda it: event("Ann", "Ann wept.", details=dated("week 2", dependsOn=[it])),
    ],
    "a prophecy": [
        event("Bo", "Bo fell.", **on(9)),
        lambda it: event("Cy", "Cy foretold it.", **on(2, dependsOn=[it])),
    ],
    "a succession": [
        axiom("Keep", forbids="RELATIONSHIP", binds="SUBJECT", type="RULES", direction="IN", most=1),
        relate("Ann", "RULES", "Keep", **on(1, 7)),
        relate("Bo", "RULES", "Keep", **on(7)),
    ],
    "left the order first": [
        axiom("Guild", forbids="RELATIONSHIP", binds="MEMBERS", type="MARRIED_TO"),
        relate("Ann", "MEMBER_OF", "Guild", **on(1, 5)),
        relate("Ann", "MARRIED_TO", "Bo", **on(6)),
    ],
    "before the law": [
        axiom("Ann", details=dated("day 20"), forbids="EVENT", binds="SUBJECT", phrases=["duel"]),
        event("Ann", "Ann fought a duel.", **on(3)),
        event("Ann", "Ann did not duel.", **on(25)),
    ],
    "not bound": [axiom(None, ["Keep"], forbids="PRESENCE", kind="CHARACTER"), move("Orb", "Keep"), move("Ann", "Inn")],
}

CASES = [*((rule, case) for rule, cases in PLANTED.items() for case in cases), *LOOK_ALIKES.items()]


def _cast_in(change, number):
    return json.loads(_NAMES.sub(rf"\g<0>{number}", json.dumps(change)))


def number_of(finding):
    (number,) = {int(re.sub(r"\D", "", each["name"])) for each in finding["entities"]}
    return number


def plant(world, cases=CASES):
    """Writes the cast, then all that needs no id, then the rest."""
    changes, firsts, cast = [], [], []
    for number, (_, case) in enumerate(cases):
        plain = [each for each in case if not callable(each)]
        for name in sorted({*_NAMES.findall(json.dumps([*plain, *(each("") for each in case if callable(each))]))}):
            cast.append(create(CAST[name], f"{name}{number}", fields={"isUnique": True} if name == "Orb" else None))
        firsts.append(len(changes))
        changes += [_cast_in(each, number) for each in plain]
    world.write(*cast)
    made = world.attempt(*changes, fields="review { changes(first: 500) { nodes { effects { after { id } } } } }")
    assert not made["userErrors"], made["userErrors"]
    ids = [made["review"]["changes"]["nodes"][at]["effects"][0]["after"]["id"] for at in firsts]
    rest = [_cast_in(each(ids[at]), at) for at, (_, case) in enumerate(cases) for each in case if callable(each)]
    if rest:
        world.write(*rest)


def doings(number):
    """Ten changes for every rule to read. With one number in ten, the dead act."""
    person, place, thing = f"Person {number}", f"Place {number}", f"Thing {number}"
    return [
        create("CHARACTER", person),
        create("LOCATION", place),
        create("ITEM", thing, fields={"isUnique": True}),
        move(person, place, **on(1)),
        move(person, f"Place {number // 2}", **on(4)),
        relate(person, "OWNS", thing),
        relate(person, "ALLY_OF", f"Place {number // 2}"),
        state(person, "status", "alive" if number % 10 else "dead", **on(5)),
        event(person, f"{person} dined at {place}.", involves=[place], **on(7)),
        fact(person, f"{person} was born in {place}.", involves=[place]),
    ]
