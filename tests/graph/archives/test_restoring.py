import json
import zipfile

import pytest

from tests.graph.archives.copying import Archivist, name_of, remains, rewritten, swapping
from tests.worlds import World, character, codes, item, unique

RECORDS = "universes/1/records.jsonl"


def test_a_preview_writes_nothing_and_a_clash_must_be_settled(archivist, small, tmp_path):
    path, name = archivist.export(tmp_path / "a", small), name_of(small)
    (planned,) = archivist.attempt(path, preview=True)["universes"]
    assert (planned["outcome"], planned["clashesWith"], planned["newIds"]) == ("UNDECIDED", small.id, True)
    assert archivist.attempt(path, preview=True, onClash="RENAME")["universes"][0]["universe"] is None
    assert codes(archivist.attempt(path)) == ["NAME_TAKEN"]
    assert archivist.attempt(path, onClash="SKIP")["universes"][0]["outcome"] == "SKIP"
    assert [name_of(archivist.restore(path, onClash="RENAME")) for _ in range(2)] == [f"{name} (2)", f"{name} (3)"]


def test_an_id_that_is_taken_asks_nothing_and_leaves_its_holder_alone(archivist, small, tmp_path):
    review = small.propose(character("Tam"))
    path, name = archivist.export(tmp_path / "a", small), name_of(small)
    small.mutate("universeEdit", universe=small.id, input={"name": unique("Renamed")})
    copy = archivist.restore(path)
    (own,) = copy.universe("reviews(status: OPEN) { nodes { id } }")["reviews"]["nodes"]
    assert (name_of(copy), copy.id == small.id, own["id"] == review["id"]) == (name, False, False)
    copy.commit(own)
    assert (copy.names(), small.names()) == (["Mira", "Tam"], ["Mira"])


def test_a_replaced_universe_can_be_undeleted_and_only_its_own_backup_gets_its_tokens(archivist, small, tmp_path):
    path, name, token = archivist.export(tmp_path / "a", small), name_of(small), small.token("KEEPER")
    small.write(character("Tam"))
    backup = archivist.restore(path, onClash="REPLACE")
    assert (name_of(backup), backup.with_token(token).names()) == (name, ["Mira"])
    archivist.mutate("universeUndelete", universe=small.id, name=unique("Earlier"))
    assert small.names() == ["Mira", "Tam"]

    archivist.erase(backup)
    namesake = World(
        small.store, archivist.mutate("universeCreate", "universe { id }", input={"name": name})["universe"]["id"]
    )
    stranger = namesake.token("KEEPER")
    assert archivist.restore(path, onClash="REPLACE").with_token(stranger).universe("id") is None


def test_a_restore_of_everything_is_whole_or_absent(archivist, store, small, only, tmp_path):
    lamp, gone = unique("Lamp"), World.create(store)
    archivist.mutate("archetypeCreate", input={"name": lamp, "kind": "ITEM"})
    gone.write(character("Tam"))
    archivist.mutate("universeDelete", universe=gone.id)
    only(small, gone)
    path = archivist.export(tmp_path / "all")
    assert archivist.attempt(path, preview=True)["universes"][1]["outcome"] == "SKIP"
    archivist.erase(gone)
    archivist.mutate("archetypeDelete", archetype=lamp)

    broken = rewritten(path, tmp_path / "broken", swapping("universes/2/records.jsonl", b'"since":1', b'"since":"1"'))
    assert "since cannot be" in archivist.refusal(broken, onClash="REPLACE")
    assert (small.head, remains(gone)) == (1, 0)
    assert small.cypher(
        "MATCH (n:Universe|Archetype) WHERE n.name IN $names RETURN n.name AS name", names=[lamp, name_of(small)]
    ) == [{"name": name_of(small)}]

    restored = archivist.attempt(path, onClash="SKIP")
    assert restored["universes"][1]["universe"]["deletedAt"]
    assert {"kind": "Archetype", "name": lamp, "outcome": "ADD", "restoredName": lamp} in restored["library"]
    archivist.mutate("universeUndelete", universe=gone.id)
    assert gone.names() == ["Tam"]


@pytest.mark.parametrize(("description", "suffix"), [("Brass.", ""), ("Tin.", " (2)")])
def test_a_library_item_is_shared_with_its_twin_and_never_overwrites_a_namesake(
    archivist, store, tmp_path, description, suffix
):
    lamp, world = unique("Lamp"), World.create(store)
    archivist.mutate("archetypeCreate", input={"name": lamp, "kind": "ITEM", "description": "Brass."})
    world.write(item("Wick", archetype=lamp))
    path = archivist.export(tmp_path / "a", world)
    archivist.erase(world)
    archivist.mutate("archetypeDelete", archetype=lamp)
    archivist.mutate("archetypeCreate", input={"name": lamp, "kind": "ITEM", "description": description})
    archetype = archivist.restore(path).entity("Wick", "archetype { name description }")["archetype"]
    assert archetype == {"name": lamp + suffix, "description": "Brass."}
    assert codes(archivist.mutate("archetypeDelete", archetype=lamp + suffix)) == ["CONFLICT"]


@pytest.fixture(scope="module")
def sound(store, harbour, tmp_path_factory):
    return Archivist(store).export(tmp_path_factory.mktemp("archives") / "sound", harbour)


def header(**fields):
    return lambda files: files.update({"canonry.json": json.dumps(json.loads(files["canonry.json"]) | fields).encode()})


@pytest.mark.parametrize(
    ("change", "reseal", "cause"),
    [
        (swapping(RECORDS, b"calm", b"cold"), False, "records.jsonl does not match its checksum"),
        (lambda files: files.pop(RECORDS), False, "records.jsonl” is missing"),
        (lambda files: files.pop("manifest.json"), False, "manifest.json is missing"),
        (header(format=2, migration="of another shape"), True, "has format 2, from a newer Canonry"),
        (header(migration=9_999), True, "from a newer Canonry, at migration 9999"),
        (lambda files: files.update({"universes/1/tokens.jsonl": b"{}\n"}), True, "this Canonry cannot read"),
        (swapping(RECORDS, b'"kind":"FACT"', b'"kind":"Token"'), True, "a kind of record, “Token”"),
        (swapping(RECORDS, b'"type":"OWNS"', b'"type":"KNOWN_TO"'), True, "its type cannot be"),
        (swapping(RECORDS, b'"since":8', b'"since":9'), True, "beyond its head"),
        (swapping("universes/1/sources.jsonl", b'"secret":false,', b""), True, "it has no secret"),
        (swapping("universes/1/sources.jsonl", b"{", b"["), True, "line 1 of universes/1/sources.jsonl cannot be read"),
        (swapping("universes/1/sources.jsonl", b'count":2', b'count":' + b"9" * 30), True, "cannot be stored"),
        (swapping("universes/1/proposals.jsonl", b'"review":"rev_', b'"review":"x'), True, "none of its reviews"),
        (swapping("universes/1/commits.jsonl", b'"number":2', b'"number":1'), True, "holds something twice"),
    ],
)
def test_an_archive_that_was_altered_is_refused_with_the_cause(
    archivist, harbour, sound, tmp_path, change, reseal, cause
):
    assert cause in archivist.refusal(rewritten(sound, tmp_path / "bad", change, reseal), onClash="REPLACE")
    assert harbour.cypher("MATCH (n:Universe {name: $name}) RETURN n.uid AS id", name=name_of(harbour)) == [
        {"id": harbour.id}
    ]


def test_a_file_that_is_no_whole_archive_is_refused_with_the_cause(archivist, sound, tmp_path):
    def cause(data):
        (tmp_path / "bad").write_bytes(data)
        return archivist.refusal(tmp_path / "bad", preview=True)

    whole = sound.read_bytes()
    with zipfile.ZipFile(tmp_path / "book.epub", "w") as other:
        other.writestr("mimetype", "application/epub+zip")
    with zipfile.ZipFile(sound) as archive:
        middle = archive.getinfo(RECORDS).header_offset + 500
    assert "is truncated" in cause(whole[:-30])
    assert "is damaged" in cause(whole[:middle] + bytes([whole[middle] ^ 255]) + whole[middle + 1 :])
    for data in (b"", b"Dear diary", (tmp_path / "book.epub").read_bytes()):
        assert "is not a Canonry archive" in cause(data)
    assert "is not a file" in archivist.refusal(tmp_path)
    assert "No such file" in archivist.refusal(tmp_path / "absent")
