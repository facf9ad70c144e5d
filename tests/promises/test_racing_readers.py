"""Readers take no lock, and still get a commit whole or not at all."""

from concurrent.futures import ThreadPoolExecutor
from threading import Condition, Event

from tests.worlds import character, fact, location, move, relate, rename, secret, state

CHANGES = 5_000
# The statements of a commit before which the writer waits for the readers.
STAGES = ["commit", "save"]

GLANCE = """
    head
    counts { entities claims }
    canon {
        entities(first: 5) { totalCount nodes { name parent { name } } }
        claims(first: 5) { nodes { text } }
        warden: entity(ref: "Warden") {
            name parent { name } state(key: "watch") { value } relationships { totalCount }
        }
        camp: entity(ref: "Camp") { children(first: 3) { totalCount nodes { name } } }
        early: resolve(mention: "Archer 0") { reason }
        late: resolve(mention: "Straggler") { reason }
    }"""


def muster():
    """It alters what the readers look at in its first changes, its last, and all between."""
    changes = [state("Warden", "watch", "day"), rename("Warden", "High Warden")]
    for number in range(CHANGES // 5 - 1):
        archer = f"Archer {number}"
        changes += [
            character(archer, details=secret() if number % 7 == 3 else None),
            move(archer, "Camp"),
            state(archer, "arrows", str(number)),
            relate(archer, "SERVES", "Warden", details=secret("Scout") if number % 3 else None),
            fact(archer, f"Joined on day {number}."),
        ]
    return [*changes, move("Warden", "Camp"), state("Warden", "watch", "dusk"), character("Straggler")]


class Reader:
    def __init__(self, world):
        self.world, self.seen, self._progress = world, [], Condition()
        self._stopped = False

    def read_until(self, done):
        try:
            while not done.is_set():
                glance = self.world.universe(GLANCE)
                with self._progress:
                    self.seen.append(glance)
                    self._progress.notify_all()
        finally:
            with self._progress:
                self._stopped = True
                self._progress.notify_all()

    def wait_for_a_whole_read(self):
        with self._progress:
            # The next to end may have begun already.
            wanted = len(self.seen) + 2
            self._progress.wait_for(lambda: self._stopped or len(self.seen) >= wanted)


def test_readers_never_see_part_of_a_large_commit(world, elsewhere):
    world.write(character("Warden"), character("Scout"), location("Camp"), state("Warden", "watch", "night"))
    readers = [Reader(elsewhere(world)), Reader(elsewhere(world.player("Scout")))]
    before = [reader.world.universe(GLANCE) for reader in readers]
    writer, changes, done = elsewhere(world), muster(), Event()
    pauses, reading = [], []

    def let_them_read():
        for reader in readers:
            reader.wait_for_a_whole_read()

    def pause_between_writes(statement, parameters):
        """The readers run freely once there are records to find, and are made to meet each stage."""
        name = statement.name.rpartition("/")[2]
        if name in STAGES and name not in pauses:
            pauses.append(name)
            if not reading:
                reading.extend(pool.submit(reader.read_until, done) for reader in readers)
            let_them_read()

    writer.store.observers.append(pause_between_writes)
    with ThreadPoolExecutor(len(readers)) as pool:
        try:
            assert (len(changes), writer.write(*changes)) == (CHANGES, 2)
            let_them_read()
        finally:
            done.set()
    for each in reading:
        each.result()

    assert pauses == STAGES
    after = [reader.world.universe(GLANCE) for reader in readers]
    assert [glance["counts"]["entities"] for glance in before + after] == [3, 3, 1_003, 860]
    for reader, old, new in zip(readers, before, after, strict=True):
        early, late = reader.seen.count(old), reader.seen.count(new)
        assert reader.seen == [old] * early + [new] * late
        assert early > len(pauses)
        assert late > 0
