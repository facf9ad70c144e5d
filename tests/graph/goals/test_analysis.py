"""What follows from goals. Each test has a corner of one world, which touches no other."""

from itertools import combinations_with_replacement
from random import Random

import pytest

from graph.goals.goal import GoalAim
from tests.graph.goals.wants import analysis, kinds, wants
from tests.worlds import World, character, dated, faction, item, location, move, relate, secret

AIMS = list(combinations_with_replacement(map(str, GoalAim), 2))
CLASHES = {
    *(("GAIN", other) for other in ("GAIN", "PROTECT", "DESTROY")),
    *(("PROTECT", "DESTROY"), ("PROTECT", "OPPOSE"), ("DESTROY", "SUPPORT"), ("SUPPORT", "OPPOSE")),
}
INDIFFERENT = {("GAIN", "SUPPORT"), ("GAIN", "OPPOSE")}


def factions(names):
    return [faction(name) for name in names.split()]


@pytest.fixture(scope="module")
def realm(store):
    world = World.create(store)
    world.write(
        *(each for n in range(len(AIMS)) for each in (*factions(f"A{n} B{n}"), item(f"Prize{n}"))),
        *(
            wants(f"{who}{n}", aim, f"Prize{n}")
            for n, aims in enumerate(AIMS)
            for who, aim in zip("AB", aims, strict=True)
        ),
        # A holder with no goal of its own.
        *(*factions("Crown Rebels"), location("Realm"), location("Keep", parent="Realm")),
        *(relate("Crown", "RULES", "Realm"), wants("Rebels", "GAIN", "Keep", priority=1)),
        # A part and its whole.
        *(*factions("Wardens Burners"), location("Forest"), location("Grove", parent="Forest")),
        *(wants("Wardens", "PROTECT", "Forest"), wants("Burners", "DESTROY", "Grove")),
        # Allies who want one thing, and a member of both.
        *(*factions("Miners Smiths"), item("Ore"), character("Ida"), relate("Miners", "ALLY_OF", "Smiths")),
        *(
            each
            for who in ("Miners", "Smiths")
            for each in (wants(who, "GAIN", "Ore"), relate("Ida", "MEMBER_OF", who))
        ),
        # Two foes of a third, of whom one has a scruple.
        *factions("Empire Monks Raiders"),
        wants("Monks", "OPPOSE", "Empire", priority=1, refuses=["Arson"]),
        wants("Raiders", "DESTROY", "Empire", priority=1, methods=["arson"], details=dated(None, "day 40")),
        *(relate("Monks", "ENEMY_OF", "Empire"), relate("Raiders", "AT_WAR_WITH", "Empire")),
        relate("Monks", "FRIEND_OF", "Raiders", weight=0.2),
        relate("Monks", "ALLY_OF", "Raiders"),
        # A leader who wants what her faction does.
        *(faction("Fleet"), character("Ora"), location("Isle"), relate("Ora", "LEADS", "Fleet")),
        *(wants(who, "GAIN", "Isle") for who in ("Ora", "Fleet")),
    )
    return world


@pytest.fixture(scope="module")
def found(realm):
    return analysis(realm)


def test_a_war_is_an_enmity(found):
    assert "Empire and Raiders are at war." in [
        each["text"] for each in found["conflicts"]["Empire/Raiders"]["reasons"]
    ]


def test_two_aims_at_one_target_clash_agree_or_pass_each_other_by(found):
    def pairs(name):
        return {aims for n, aims in enumerate(AIMS) if f"A{n}/B{n}" in found[name]}

    assert pairs("conflicts") == CLASHES
    assert pairs("alliances") == set(AIMS) - CLASHES - INDIFFERENT


def test_a_goal_threatens_whoever_holds_the_place_around_its_target(found):
    (reason,) = found["conflicts"]["Crown/Rebels"]["reasons"]
    assert reason["text"] == "Rebels would gain Keep, in Realm, ruled by Crown."
    assert (reason["kind"], reason["over"], reason["weight"], len(reason["claims"])) == (
        "THREAT",
        {"name": "Keep"},
        0.64,
        3,
    )
    assert ("Crown" in found["pressures"], "Rebels" in found["pressures"]) == (True, False)


def test_a_clash_by_way_of_a_part_counts_for_half(found):
    direct = found["conflicts"][f"A{(n := AIMS.index(('PROTECT', 'DESTROY')))}/B{n}"]
    assert (direct["strength"], found["conflicts"]["Burners/Wardens"]["strength"]) == (0.48, 0.24)


def test_an_alliance_restrains_a_conflict_and_is_strained_by_it(found):
    conflict = found["conflicts"]["Miners/Smiths"]
    assert (kinds(conflict), kinds(conflict, "restraints"), conflict["strength"]) == (
        ["RIVAL_AIMS"],
        ["ALLIANCE"],
        0.24,
    )
    assert set(kinds(found["pressures"]["Miners"])) == {"RIVAL_AIMS", "STRAINED_TIE", "DIVIDED_LOYALTY"}


def test_a_common_enemy_draws_two_together_and_a_refused_method_holds_them_apart(found):
    alliance = found["alliances"]["Monks/Raiders"]
    assert (kinds(alliance), kinds(alliance, "restraints")) == (["COMMON_ENEMY", "ALLIANCE"], ["REFUSED_METHOD"])
    assert alliance["strength"] == round((1 - 0.2 * 0.5) * 0.7, 3)
    assert kinds(found["pressures"]["Empire"]) == ["THREAT", "THREAT", "FOES_UNITING"]
    assert kinds(found["pressures"]["Raiders"]) == ["DEADLINE"]


def test_a_leader_and_her_faction_are_neither_rivals_nor_a_likely_alliance(found):
    assert [parties for each in found.values() for parties in each if "Ora" in parties] == []


def test_an_entity_narrows_the_findings_to_those_it_is_party_to_or_at_stake_in(realm):
    assert [list(each) for each in analysis(realm, "Keep").values()] == [["Crown/Rebels"], [], []]
    assert [list(each) for each in analysis(realm, "Monks").values()] == [["Empire/Monks"], ["Monks/Raiders"], []]


def test_findings_are_paged_strongest_first(realm, found):
    def page(arguments):
        fields = f"conflicts({arguments}) {{ totalCount pageInfo {{ endCursor }} nodes {{ strength }} }}"
        return realm.canon(f"goalAnalysis {{ {fields} }}")["goalAnalysis"]["conflicts"]

    first = page("first: 3")
    rest = page(f'first: 50, after: "{first["pageInfo"]["endCursor"]}"')
    strengths = sorted((each["strength"] for each in found["conflicts"].values()), reverse=True)
    assert [each["strength"] for each in first["nodes"] + rest["nodes"]] == strengths
    assert first["totalCount"] == len(strengths)


@pytest.mark.parametrize("limit", ["reads.MOST_GOALS", "analysis.MOST_COMPARISONS"])
def test_past_a_limit_an_analysis_is_refused(realm, monkeypatch, limit):
    monkeypatch.setattr(f"graph.goals.{limit}", 5)
    query = "query($id: String!) { universe(ref: $id) { canon { goalAnalysis { pressures { totalCount } } } } }"
    assert realm.error(query, id=realm.id) == "TOO_LARGE"


ACTORS, PLACES = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Pat"], ["Vale", "Town", "Inn"]


def intrigues(random, actors, details=None):
    made = {}
    for who, other in (random.sample(actors, 2) for _ in range(16)):
        target = random.choice([other, "Key", *PLACES])
        method = {random.choice(["methods", "refuses"]): ["fire"]}
        goal = wants(
            who, random.choice(list(GoalAim)), target, priority=random.randint(1, 5), details=details, **method
        )
        goal["addClaim"]["text"] += " Hush." * bool(details)
        made[goal["addClaim"]["text"]] = goal
        # A secret tie is of a type that no public one has, so that it is another claim.
        types = ["RIVAL_OF", "FRIEND_OF", "SERVES", "CONTROLS"] if details else ["ENEMY_OF", "ALLY_OF", "OWNS"]
        if random.random() < 0.5:
            type = random.choice(types)
            object = random.choice(["Key", *PLACES]) if type in ("OWNS", "CONTROLS") else other
            made[frozenset({who, object})] = relate(who, type, object, details=details)
    return list(made.values())


def unordered(findings):
    return [
        (parties, each["strength"], sorted(reason["text"] for reason in each["reasons"] + each["restraints"]))
        for listed in findings.values()
        for parties, each in listed.items()
    ]


@pytest.mark.parametrize("seed", range(2))
def test_neither_secrets_nor_the_order_of_writing_change_what_a_player_is_told(store, seed):
    random = Random(seed)
    cast = [*map(faction, ACTORS[:-1]), character("Pat"), location("Vale"), location("Town", parent="Vale")]
    cast += [location("Inn", parent="Town"), item("Key", parent="Inn")]
    public, plain, plotted = intrigues(random, ACTORS), World.create(store), World.create(store)
    plain.write(*cast, *public)
    plotted.write(*cast, *reversed(public))
    before = analysis(plotted)
    plotted.write(
        faction("Cabal", details=secret()),
        move("Key", "Pat", details=secret()),
        # Public claims, which are hidden with the entity that they are about.
        *(wants("Cabal", "DESTROY", "Vale"), wants("Ash", "OPPOSE", "Cabal"), relate("Birch", "ENEMY_OF", "Cabal")),
        *intrigues(random, [*ACTORS, "Cabal"], secret()),
    )
    assert all(before.values())
    assert unordered(analysis(plain)) == unordered(before)
    assert analysis(plotted.player("Pat")) == analysis(plotted, known_to="Pat") == before != analysis(plotted)
