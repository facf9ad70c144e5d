"""The ways in which a draft looks records up, in the database and among those that it holds."""

from collections.abc import Iterator
from enum import Enum

from cypher.statements import CANON, statement
from graph.canon.arrangements import OF_KIND
from graph.canon.claims import Claim, Name, State
from graph.canon.entity_reads import BY_ID, BY_NAME
from graph.canon.records import Arrangement, Ending, EntityRecord, Record, Told
from graph.time.plans import Plan


class By(Enum):
    """A claim always comes with its endings, and an entity with its names."""

    ENTITY = BY_ID
    NAME = BY_NAME
    ID = statement("queries/draft/by_id")
    GIST = statement("queries/draft/by_gist")
    SLOT = statement("queries/draft/whole_slot")
    STATE_KEY = statement("queries/draft/states_under")
    KIND = OF_KIND
    REFERENCE = statement(f"{CANON}/merge_referrers")
    GROUND = statement(f"{CANON}/retcon_dependents")

    # Enum's own is written in Python, and a draft hashes these some fifty times for each change.
    __hash__ = object.__hash__


def keys_of(record: Record) -> Iterator[tuple[By, str]]:
    if isinstance(record, Told):
        yield from ((By.REFERENCE, uid) for uid in record.known_to)
    if isinstance(record, Claim):
        yield By.GIST, record.gist
        yield from ((By.REFERENCE, uid) for uid in record.entities)
        yield from ((By.GROUND, uid) for uid in record.depends_on)
        if record.slot:
            yield By.SLOT, record.slot
        if isinstance(record, Name):
            yield from ((By.NAME, record.key), (By.ENTITY, str(record.subject)))
        elif isinstance(record, State):
            yield By.STATE_KEY, record.key
    elif isinstance(record, Arrangement):
        yield By.KIND, record.kind
        yield from ((By.REFERENCE, uid) for uid in (record.entities if isinstance(record, Plan) else ()))
    elif isinstance(record, Ending):
        yield By.ID, record.claim
    elif isinstance(record, EntityRecord) and record.merged_into:
        yield By.REFERENCE, record.merged_into
