import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.errors import ReadError
from nlp.readers import kanka
from nlp.readers.files import File
from nlp.readers.rules import Rules
from nlp.readers.values import Lore, Placed, Ref, Tie, Valued

TYPES = {
    "characters": 1,
    "families": 2,
    "locations": 3,
    "organisations": 4,
    "items": 5,
    "notes": 6,
    "tags": 12,
    "maps": 17,
}


def as_file(name, given):
    return File(name, json.dumps(given).encode())


def record(folder, own_id, id, name, own=(), **entity):
    entity = {"id": id, "entity_id": own_id, "type_id": TYPES[folder], "name": name, "is_private": 0} | entity
    return as_file(f"{folder}/{id}.json", {"id": own_id, "name": name, "entity": entity} | dict(own))


def mira(own=(), **entity):
    return record("characters", 1, 10, "Mira Vane", own, **entity)


# Each one's own id is another's entity id.
WORLD = [
    record("locations", 30, 20, "Orm", parent_id=30, type="Port"),
    record("locations", 20, 30, "The Sound"),
    record("organisations", 20, 40, "Pilots"),
    record("families", 20, 50, "Vane"),
    record("characters", 2, 60, "Tobin"),
    record("locations", 40, 70, "Smugglers Cave", is_private=1),
    record("items", 30, 80, "Lamp"),
]


def entries(*files, others=()):
    given = {file.name: file for file in (*WORLD, *files)}
    assert all(map(kanka.recognises, given.values()))
    return {entry.name: entry for entry in kanka.entries(list(given.values()), others, Rules())}


def read(file, *more, others=()):
    document = entries(file, *more, others=others)[file.name].read()
    cites = [each.cite for thing in document.things for each in (thing, *thing.aliases)]
    assert all(
        cite.quote in document.passages[cite.passage].text
        for cite in cites + [each.cite for each in document.statements]
    )
    return document


def said(document, secret=False):
    def words(statement):
        match statement:
            case Tie(subject, type, object):
                return f"{subject.name} {type} {object.name}"
            case Placed(subject, parent):
                return f"{subject.name} in {parent.name}"
            case Valued(_, key, value):
                return f"{key} = {value}"
            case Lore(text):
                return text

    return [words(each) for each in document.statements if document.passages[each.cite.passage].secret == secret]


def test_an_entity_is_a_typed_thing_with_a_key_and_its_parent():
    document = read(WORLD[0])
    (thing,) = document.things
    assert (thing.name, thing.kind, thing.key, thing.fields) == (
        "Orm",
        "LOCATION",
        "kanka:20",
        {"locationType": "Port"},
    )
    assert document.statements[0].parent == Ref("The Sound", "kanka:30")


def test_places_groups_and_belongings_go_by_each_types_own_ids():
    own = {
        "characterFamilies": [{"family_id": 20}],
        "organisationMemberships": [{"organisation_id": 20, "role": "Chief"}],
    }
    document = read(
        mira(own, entityLocations=[{"location_id": 30}, {"location_id": 20}], inventories=[{"item_id": 30}])
    )
    assert said(document) == [
        f"Mira Vane {rest}"
        for rest in ("in Orm", "PRESENT_IN The Sound", "MEMBER_OF Vane", "MEMBER_OF Pilots", "OWNS Lamp")
    ]
    assert "Member of: Pilots (Chief)" in document.passages[-1].text


def test_an_older_export_has_its_entry_parent_and_place_outside_the_entity():
    quay = record("locations", 5, 90, "Quay", {"location_id": 30, "entry": "<p>It is long.</p>"})
    assert said(read(quay)) == ["Quay in Orm", "It is long."]
    assert said(read(mira({"location_id": 30, "family_id": 20, "is_dead": 1}))) == [
        *("Mira Vane in Orm", "Mira Vane MEMBER_OF Vane", "status = dead")
    ]


def test_a_membership_is_stated_once_and_an_inactive_one_as_past():
    rows = [{"character_id": 1, "organisation_id": 20}, {"character_id": 2, "organisation_id": 20, "status_id": 1}]
    pilots = record("organisations", 20, 40, "Pilots", {"members": rows})
    assert said(read(pilots, mira({"organisationMemberships": rows[:1]}))) == ["Tobin FORMER_MEMBER_OF Pilots"]


@pytest.mark.parametrize(
    ("hers", "his", "public"),
    [
        ({}, {}, ["Mira Vane ALLY_OF Tobin"]),
        ({"visibility_id": 2}, {}, ["Tobin ALLY_OF Mira Vane"]),
        (
            {"relation": "Mentor of"},
            {"relation": "pupil of"},
            ["Mira Vane MENTOR_OF Tobin", "Tobin PUPIL_OF Mira Vane"],
        ),
    ],
)
def test_mirrored_relations_that_say_the_same_are_one_tie(hers, his, public):
    both = {"relation": "Ally", "attitude": 80, "visibility_id": 1}
    files = [
        mira(relationships=[both | {"id": 1, "mirror_id": 2, "target_id": 60} | hers]),
        record("characters", 2, 60, "Tobin", relationships=[both | {"id": 2, "mirror_id": 1, "target_id": 10} | his]),
    ]
    documents = [read(file, *files) for file in files]
    assert [words for document in documents for words in said(document)] == public
    assert [tie.weight for document in documents for tie in document.statements] == [0.8] * len(public)


def test_fields_traits_and_attributes_are_states():
    attributes = [
        {"name": "Stats", "type_id": 4},
        {"name": "Level[range:1,10]", "value": 3},
        {"name": "Sworn", "type_id": 3, "value": "on"},
        {"name": "Home", "value": "[location:20]"},
        {"name": "Odds", "value": "a<b"},
        {"name": "Empty", "value": None},
    ]
    document = read(
        mira({"age": 41, "characterTraits": [{"name": "Hair", "entry": "Grey"}]}, entityAttributes=attributes)
    )
    assert said(document) == ["age = 41", "Hair = Grey", "Level = 3", "Sworn = yes", "Home = Orm", "Odds = a<b"]


def test_an_entry_and_its_posts_are_lore_with_their_mentions_resolved():
    post = {"name": "Youth", "entry": "<p>She sailed [entity:30|anchor:a|the straits] with [character:999|Ann].</p>"}
    document = read(mira(entry="<p>She keeps [location:20].</p>", posts=[post]))
    assert [(lore.text, lore.subject.key, lore.involves) for lore in document.statements] == [
        ("She keeps Orm.", "kanka:10", (Ref("Orm", "kanka:20"),)),
        ("She sailed the straits with Ann.", "kanka:10", (Ref("The Sound", "kanka:30"),)),
    ]
    assert [passage.locator for passage in document.passages] == ["Name", "Entry, paragraph 1", "Youth, paragraph 1"]


@pytest.mark.parametrize(("visibility", "secret"), [(1, False), (2, True), (3, True), (4, True), (5, False), (9, True)])
def test_only_what_everyone_or_the_members_see_is_public(visibility, secret):
    guard = {"visibility_id": visibility}
    document = read(
        mira(
            posts=[guard | {"name": "Plans", "entry": "A raid."}],
            relationships=[guard | {"target_id": 60, "relation": "Enemy"}],
            assets=[guard | {"type_id": 3, "name": "The Gull"}, {"type_id": 2, "name": "A link"}],
        )
    )
    assert said(document, secret) == ["Mira Vane ENEMY_OF Tobin", "A raid."]
    (alias,) = document.things[0].aliases
    assert (alias.name, document.passages[alias.cite.passage].secret) == ("The Gull", secret)


@pytest.mark.parametrize(
    "file",
    [
        mira(entityAttributes=[{"name": "Job", "value": "Smuggler", "is_private": True}]),
        mira(entityAttributes=[{"name": "Job", "value": "Smuggler"}], is_attributes_private=1),
        mira(entityAttributes=[{"name": "GM only", "type_id": 4}, {"name": "Job", "value": "Smuggler"}]),
        mira(entityAttributes=[{"name": "Secret", "value": "Smuggler"}]),
        mira(
            {"is_personality_visible": 0, "characterTraits": [{"name": "Aim", "entry": "Smuggling", "section_id": 2}]}
        ),
        mira({"organisationMemberships": [{"organisation_id": 20, "role": "Smuggler", "is_private": 1}]}),
        mira(posts=[{"name": "Smuggling", "entry": "At night.", "is_private": 1}]),
        mira(posts=[{"name": "GM Notes", "entry": "<h1>Job</h1>Smuggler."}]),
        mira(entry="<p>She rows.</p><h2>Secrets</h2><p>She visits [location:70].</p>"),
        mira(entityLocations=[{"location_id": 40}, {"location_id": 30}]),
        mira(relationships=[{"target_id": 70, "relation": "Visits"}]),
        mira(entry="Smuggler.", is_private=True),
    ],
    ids=range(12),
)
def test_what_is_private_is_read_and_is_in_no_public_passage(file):
    document = read(file)
    assert any("Smuggl" in passage.text for passage in document.passages if passage.secret)
    assert "Smuggl" not in repr([passage for passage in document.passages if not passage.secret])


def test_public_text_does_not_name_a_private_entity():
    document = read(mira(entry="She visits [location:70], or [location:70|a cove]."))
    assert (said(document), document.statements[0].involves) == (["She visits …, or a cove."], ())
    assert read(WORLD[5]).secret is True


def test_a_note_is_lore_and_no_thing_and_a_custom_type_is_of_unsure_kind():
    note = read(record("notes", 1, 90, "Tides", entry="They turn at noon."))
    assert (note.things, note.statements[0].subject, note.is_extracted) == ((), None, True)
    (ship,) = read(as_file("ship_77/gull.json", {"entity": {"id": 91, "type_id": 77, "name": "Gull"}})).things
    assert (ship.name, ship.is_kind_a_guess) == ("Gull", True)


def test_bookkeeping_and_tags_give_no_entry():
    kept = [
        as_file("info.json", {"kanka_version": "3.8"}),
        as_file("campaign.json", {"id": 1, "name": "Salt"}),
        as_file("settings/modules.json", {"characters": {"enabled": True}}),
        as_file("settings/custom-modules.json", []),
        as_file("gallery/a1.json", {"id": "a1", "ext": "png"}),
        record("tags", 1, 90, "NPC"),
    ]
    assert entries(*kept).keys() == entries().keys()
    assert not kanka.recognises(as_file("info.json", {"entity": "Orm"}))


def test_a_gallery_picture_is_a_portrait_or_the_map_of_a_place():
    picture, beside = (
        File("gallery/a1.png", b"\x89PNG"),
        as_file("gallery/a1.json", {"id": "a1", "ext": "png", "visibility_id": 2}),
    )
    (portrait,) = read(mira(image_uuid="a1"), beside, others=[picture]).pictures
    assert (portrait.file, portrait.of.name, portrait.role, portrait.secret) == (picture, "Mira Vane", "PORTRAIT", True)
    (chart,) = read(record("maps", 1, 90, "Chart", {"location_id": 30}, image_uuid="a1"), others=[picture]).pictures
    assert (chart.of.name, chart.role, chart.secret) == ("Orm", "MAP", False)


def test_an_entity_is_read_again_only_if_it_or_what_it_names_has_changed():
    def digest(*more, **entity):
        return entries(mira(entry="She keeps [location:20].", **entity), *more)["characters/10.json"].digest

    assert digest() == digest(record("locations", 30, 20, "Orm", entry="Edited."), updated_at="today")
    assert digest() != digest(record("locations", 30, 20, "New Orm"))
    assert digest() != digest(record("locations", 30, 20, "Orm", is_private=1))


def test_one_bad_file_is_refused_by_its_field_and_the_rest_are_read():
    found = entries(mira(posts=[{"visibility_id": "some"}]))
    with pytest.raises(
        ReadError, match=r"\Acharacters/10\.json cannot be read at 'entity\.posts\[0\]\.visibility_id'.*\Z"
    ):
        found.pop("characters/10.json").read()
    assert [entry.read().title for entry in found.values()][:2] == ["Orm", "The Sound"]


KEYS = st.sampled_from(["name", "entry", "value", "target_id", "attitude", "type_id", "location_id", "parent_id"])
VALUES = st.none() | st.integers() | st.booleans() | st.text(max_size=6) | st.sampled_from([10, 20, "<b>[a:20]</b>"])
LISTS = st.sampled_from(["posts", "assets", "relationships", "entityAttributes", "entityLocations"])


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(LISTS, st.lists(st.dictionaries(KEYS, VALUES, max_size=4), max_size=2), max_size=2))
def test_any_rows_give_cited_statements_or_a_message(lists):
    try:
        outcome = read(mira(**lists)).title
    except ReadError as error:
        outcome = str(error)
    assert outcome == "Mira Vane" or (outcome.startswith("characters/10.json ") and "\n" not in outcome)


def test_tags_and_the_users_rules_keep_entities_fields_and_posts_secret():
    hers = mira(
        entityTags=[{"tag_id": 1}],
        entityAttributes=[{"name": "Debt", "value": "9"}],
        posts=[{"name": "Plans", "entry": "A raid."}],
    )
    assert read(hers, record("tags", 1, 90, "Spoilers")).secret

    def under(*selectors):
        return kanka.entries(
            [hers, record("tags", 1, 90, "Villain")], [], Rules().marking(secret=selectors, public=[])
        )[0]

    assert (under().read().secret, under("tag:villain").read().secret) == (None, True)
    assert said(under("field:debt", "heading:plans").read(), secret=True) == ["Debt = 9", "A raid."]
    assert under("field:debt").digest != under().digest
