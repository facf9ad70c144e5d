"""The rules, on records in memory."""

from itertools import count
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graph.canon.claims import Context, Event, Fact, Memory, Name, Placement, Relationship, State
from graph.canon.records import Ending, Record
from graph.canon.view import View
from graph.evidence.models import Passage
from graph.reconciling import likeness
from graph.reconciling.contradictions import find_contradictions
from graph.reconciling.merges import find_merges
from graph.reconciling.moves import find_moves
from graph.reconciling.renames import find_renames
from graph.reconciling.repeats import find_repeats
from graph.reconciling.sentences import read_sentences
from graph.reconciling.survey import Survey

BOOK = {"authority": "SOURCE", "passages": ["book"], "quotes": ["So it says."]}
CHAT = {"authority": "PLAYER", "passages": ["chat"], "quotes": ["So I say."]}
PASSAGES = {"book": Passage(uid="book", source="book"), "chat": Passage(uid="chat", source="chat", speaker="Sam")}


class Canon:
    """An entity's id is its name."""

    def __init__(self, *characters, places=()):
        self.records, self._orders = [], count(1)
        for name in characters:
            self.entity(name)
        for name in places:
            self.entity(name, "LOCATION")

    def entity(self, name, kind="CHARACTER", **more):
        self.records.append(Record.CLASSES[kind](uid=name))
        self.add(Name, name, text=name, **more)

    def add(self, declared, subject, **more):
        order = next(self._orders)
        signed = {"uid": f"c{order}", "order": order, "author": "Kim", "authority": "GM", "secret": False}
        claim = declared(subject=subject, rank=-order if more.get("is_alias") else order, **signed | more)
        claim.derive()
        self.records.append(claim)
        return claim.uid

    def alias(self, entity, name, **more):
        self.add(Name, entity, text=name, is_alias=True, **more)

    def tie(self, subject, type, object, **more):
        return self.add(Relationship, subject, type=type, object=object, **more)

    def befriend(self, *names, **more):
        self.entity("Quill")
        for name in names:
            self.tie(name, "ALLY_OF", "Quill", **more)
        return self

    @property
    def survey(self):
        return Survey(View("u", 1), self.records)

    def merges(self):
        found = find_merges(self.survey, SimpleNamespace(decided=set(), namesakes=set()))
        return [each.about for each in found]

    def renames(self):
        return [each.change["renameEntity"]["name"] for each in find_renames(self.survey)]

    def moves(self):
        return [each.about for each in find_moves(self.survey, list(read_sentences(self.survey)))]

    def repeats(self):
        return [each.about for each in find_repeats(self.survey)]

    def contradictions(self):
        found = find_contradictions(self.survey, list(read_sentences(self.survey)), lambda uids: PASSAGES)
        return [(name, body.get("text", body["claim"])) for each in found for name, body in each.change.items()]


def pair(kind, *names):
    canon = Canon()
    for name in names:
        canon.entity(name, kind)
    return canon


@pytest.mark.parametrize(
    ("kind", "duplicate", "survivor"),
    [
        ("CHARACTER", "Woodman", "Tin Woodman"),
        ("CHARACTER", "Mira", "Mira Voss"),
        ("CHARACTER", "John", "John Smith"),
        ("CHARACTER", "Captain Voss", "Mira Voss"),
        ("CHARACTER", "Mira Voss", "Captain Mira Voss"),
        ("CHARACTER", "Ansa", "Ansa of Orm"),
        ("CHARACTER", "Dr. Hale", "Doctor Hale"),
        ("CHARACTER", "Crow King", "King of the Crows"),
        ("LOCATION", "Emerald City", "City of Emeralds"),
        ("LOCATION", "Orm", "Kingdom of Orm"),
        ("FACTION", "Mist Walkers", "The Mistwalkers"),
    ],
)
def test_two_forms_of_a_name_are_merged(kind, duplicate, survivor):
    assert pair(kind, survivor, duplicate).merges() == [(duplicate, survivor)]


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("CHARACTER", ["Aegon II", "Aegon III"]),
        ("CHARACTER", ["Aegon", "Aegon II"]),
        ("CHARACTER", ["Guard 11", "Guard 12"]),
        ("CHARACTER", ["Mr Bennet", "Mrs Bennet"]),
        ("CHARACTER", ["Bennet", "Mrs Bennet"]),
        ("CHARACTER", ["Bennet", "Mr Bennet", "Mrs Bennet"]),
        ("CHARACTER", ["Mr Bennet", "Jane Bennet"]),
        ("CHARACTER", ["Lord Hale", "Lady Hale"]),
        ("CHARACTER", ["Witch of the East", "Witch of the West", "Witch"]),
        ("CHARACTER", ["Roe", "Ansa Roe", "Tam Roe"]),
        ("CHARACTER", ["Tam Roe", "Tam Roe Jr"]),
        ("CHARACTER", ["Haru", "Haru's Mother"]),
        ("CHARACTER", ["Monkey", "Monkey King"]),
        ("CHARACTER", ["Julian", "Juliana"]),
        ("CHARACTER", ["Jon", "Jen"]),
        ("LOCATION", ["Eastgate", "Westgate"]),
        ("LOCATION", ["York", "New York"]),
        ("LOCATION", ["Isle of Orm", "Orm Isles"]),
        ("LOCATION", ["Orm", "Orm Harbour"]),
        ("LOCATION", ["Orm", "Palace of Orm"]),
    ],
)
def test_names_that_tell_two_apart_are_never_merged_whatever_they_share(kind, names):
    assert pair(kind, *names).befriend(*names).merges() == []


def test_a_near_spelling_needs_a_shared_tie_or_passage_that_players_have_too():
    names = ("Dorothy", "Dorthy")
    assert Canon(*names).merges() == Canon(*names).befriend(*names, secret=True).merges() == []
    assert Canon(*names).befriend(*names).merges() == [("Dorthy", "Dorothy")]
    cited = Canon(*names)
    for name in names:
        cited.add(Fact, name, text="She walks.", **BOOK)
    assert len(cited.merges()) == 1


@pytest.mark.parametrize(
    ("one", "other", "alias", "is_merged"),
    [
        ("Mira Voss", "Grey Gull", "Grey Gull", True),
        ("Mira Voss", "Ansa Roe", "Saltfoot", True),
        ("Mira Voss", "Ansa Roe", "the Captain", False),
        ("Tam Roe", "Ansa Roe", "Roe", False),
        ("Aegon II", "Aegon III", "Dragonbane", False),
        ("Aegon II", "Aegon III", "Aegon III", False),
    ],
)
def test_a_shared_alias_joins_two_unless_many_could_have_it(one, other, alias, is_merged):
    canon = Canon(one, other)
    for name in {one, other} - {alias}:
        canon.alias(name, alias)
    assert bool(canon.merges()) == is_merged


@pytest.mark.parametrize(
    "part",
    [
        lambda canon: canon.tie("Mira", "KNOWS", "Mira Voss", secret=True),
        lambda canon: canon.add(Event, "Mira", text="They met.", involves=["Mira Voss"]),
        lambda canon: (canon.tie("Mira", "ALLY_OF", "Tam"), canon.tie("Tam", "ENEMY_OF", "Mira Voss")),
        lambda canon: canon.alias("Mira Voss", "Mira", secret=True),
    ],
)
def test_two_that_are_tied_opposed_or_only_secretly_one_stay_two(part):
    canon = Canon("Mira", "Mira Voss", "Tam")
    part(canon)
    assert canon.merges() == []


def test_a_declared_entity_outlives_an_extracted_one_and_is_not_its_relative():
    for confidence, merges in ((0.8, [("Ansa Voss", "Voss")]), (1.0, [])):
        canon = Canon()
        canon.entity("Voss", **BOOK)
        canon.entity("Ansa Voss", confidence=confidence, **BOOK)
        assert canon.befriend("Voss", "Ansa Voss").merges() == merges


def test_entities_with_different_audiences_stay_two():
    canon = Canon("Tam")
    canon.entity("Mira", secret=True, known_to=["Tam"])
    canon.entity("Mira Voss", secret=True)
    assert canon.merges() == []


@settings(max_examples=60)
@given(st.sets(st.tuples(*map(st.sampled_from, (["", "Mr", "Mrs", "Dr"], ["", "Ansa", "Tam"], ["Roe", "Roe II"])))))
def test_no_merge_depends_on_another_or_joins_what_the_names_part(parts):
    merges = Canon(*sorted(" ".join(filter(None, each)) for each in parts)).merges()
    duplicates = [duplicate for duplicate, _ in merges]
    assert len(set(duplicates) - {survivor for _, survivor in merges}) == len(duplicates)
    for both in merges:
        assert all(len({word in name.split() for name in both}) == 1 for word in ("Mrs", "II"))
        assert not {"Ansa", "Tam"} <= {word for name in both for word in name.split()}


def test_names_are_compared_in_proportion_to_their_number(monkeypatch):
    compared = []
    monkeypatch.setattr(likeness, "differ", lambda *forms: compared.append(forms) or True)
    Canon(*(f"{title} {n}" for n in range(200) for title in ("Guard", "Harbour Guard"))).merges()
    assert 0 < len(compared) < 400 * 20


@pytest.mark.parametrize(
    ("name", "alias", "more", "is_renamed"),
    [
        ("Mira", "Mira Voss", {}, True),
        ("Mira", "Mira Voss", {"secret": True}, False),
        ("Mira", "Captain Mira", {}, False),
        ("Mira", "Herald Mira", BOOK, False),
        ("Mira", "Mira the Bold", {}, False),
        ("Scarecrow", "Wise Scarecrow", BOOK | {"quotes": ["He left the Wise Scarecrow."]}, False),
    ],
)
def test_an_entity_takes_the_fuller_of_its_open_names(name, alias, more, is_renamed):
    canon = Canon(name)
    canon.alias(name, alias, **more)
    assert canon.renames() == [alias] * is_renamed


@pytest.mark.parametrize(("confidence", "names"), [(0.8, ["Saltfoot"]), (1.0, [])])
def test_only_an_extracted_name_gives_way_to_the_one_most_used(confidence, names):
    canon = Canon()
    canon.entity("Mira Voss", confidence=confidence, **BOOK)
    canon.alias("Mira Voss", "Saltfoot")
    for n in range(5):
        canon.add(Fact, "Mira Voss", text=f"Fact {n}", **BOOK | {"quotes": [f"Saltfoot sailed {n} times."]})
    assert canon.renames() == names


@pytest.mark.parametrize(
    ("declared", "said", "is_moved"),
    [
        (Relationship, {"type": "LIVES_IN", "object": "Orm"}, True),
        (Relationship, {"type": "BORN_IN", "object": "Orm"}, False),
        (State, {"key": "current_location", "value": "orm"}, True),
        (Context, {"text": "Mira is tall. She lives in Orm."}, True),
        (Fact, {"text": "Mira lived in Orm."}, False),
        (Fact, {"text": "Mira does not live in Orm."}, False),
        (Fact, {"text": "Mira's brother lives in Orm."}, False),
        (Memory, {"text": "Mira lives in Orm."}, False),
    ],
)
def test_an_unplaced_entity_moves_to_where_claims_put_it(declared, said, is_moved):
    canon = Canon("Mira", places=["Orm"])
    canon.add(declared, "Mira", **said)
    assert canon.moves() == [("Mira", "Orm")] * is_moved


def test_a_move_is_to_the_innermost_place_and_only_if_the_claims_agree():
    canon = Canon("Mira", places=["Orm", "Inn"])
    canon.tie("Mira", "LIVES_IN", "Orm")
    canon.tie("Mira", "BASED_AT", "Inn")
    assert canon.moves() == []
    canon.add(Placement, "Inn", object="Orm")
    assert canon.moves() == [("Mira", "Inn")]
    canon.add(Placement, "Mira", object=None)
    assert canon.moves() == []


def test_of_two_claims_that_say_the_same_the_more_widely_known_stays():
    canon = Canon("Mira", "Tam")
    hidden = canon.add(Fact, "Mira", text="She sails.", secret=True)
    shown = canon.add(Fact, "Mira", text="she  sails", **BOOK)
    first, second = canon.tie("Mira", "ALLY_OF", "Tam"), canon.tie("Tam", "ALLY_OF", "Mira")
    for knower in ("Mira", "Tam"):
        canon.add(Fact, "Tam", text="He lies.", secret=True, known_to=[knower])
    for weight in (1.0, 2.0):
        canon.tie("Mira", "OWES", "Tam", weight=weight)
    assert canon.repeats() == [(hidden, shown), (second, first)]


@pytest.mark.parametrize(
    ("weaker", "stronger", "action"),
    [
        ("Mira is a spy.", "Mira isn't a spy.", "retcon"),
        ("Mira does not trust Tam.", "She trusts Tam.", "retcon"),
        ("Mira can't swim.", "Mira can swim.", "retcon"),
        ("Mira has no ship.", "Mira has a ship.", "retcon"),
        ("Mira is alive.", "Mira died.", "endClaim"),
        ("Mira is dead.", "Mira is not dead.", "retcon"),
        ("Mira was a spy.", "Mira is not a spy.", None),
        ("Mira is a spy.", "Tam is not a spy.", None),
        ("Mira is alive.", "Mira's father is dead.", None),
        ("Mira is a spy?", "Mira is not a spy.", None),
        ("Mira died.", "Mira was not killed by Tam.", None),
    ],
)
def test_the_weaker_of_two_sentences_gives_way(weaker, stronger, action):
    canon = Canon("Mira", "Tam")
    canon.add(Fact, "Mira", text=stronger)
    claim = canon.add(Fact, "Mira", text=weaker, confidence=0.6)
    assert canon.contradictions() == [(action, claim)] * bool(action)


def test_ally_and_enemy_at_once_ends_the_older_unless_it_has_ended():
    canon = Canon("Mira", "Tam")
    ally = canon.tie("Mira", "ALLY_OF", "Tam")
    canon.tie("Tam", "ENEMY_OF", "Mira")
    assert canon.contradictions() == [("endClaim", ally)]
    canon.records.append(Ending(uid="e", claim=ally))
    assert canon.contradictions() == []


@pytest.mark.parametrize("hidden", [0, 1])
def test_a_secret_does_not_contradict_what_players_believe(hidden):
    canon = Canon("Mira", "Tam")
    for at, (type, origin) in enumerate([("ALLY_OF", BOOK), ("ENEMY_OF", CHAT)]):
        canon.tie("Mira", type, "Tam", secret=at == hidden, **origin)
    assert canon.contradictions() == []


def test_imported_context_gives_way_to_play_and_keeps_its_other_sentences():
    canon = Canon("Mira")
    canon.add(State, "Mira", key="status", value="Dead", **CHAT)
    canon.add(Context, None, text="Mira is tall. Mira is alive. She hums.", **BOOK)
    assert canon.contradictions() == [("correctClaim", "Mira is tall. She hums.")]


def test_a_state_that_an_import_laid_over_play_is_taken_back():
    canon = Canon("Mira")
    canon.add(State, "Mira", key="rank", value="captain", **CHAT)
    imported = canon.add(State, "Mira", key="rank", value="mate", **BOOK)
    assert canon.contradictions() == [("retcon", imported)]


def test_a_story_may_say_one_thing_and_later_the_opposite():
    canon = Canon("Mira")
    for text in ("Mira was afraid.", "Mira was not afraid."):
        canon.add(Fact, "Mira", text=text, **BOOK)
    assert canon.contradictions() == []
