"""Checks Neo4j as it is: nothing is started or migrated."""

import re
from collections.abc import Generator, Iterator
from contextlib import closing

from neo4j.exceptions import DriverError, Neo4jError

from cypher.statements import migration_files, statement
from graph.checkup.findings import Finding, failure, fine, skipped, warning
from graph.checkup.totals import totals_if_up
from graph.errors import CanonryError, UnavailableError, listed
from graph.server.address import Address, locate
from graph.server.errors import ServerError
from graph.server.files import ServerFiles
from graph.server.jars import neo4j_version
from graph.server.managed import ManagedServer
from graph.server.record import read_record
from graph.server.store import read_password
from graph.settings import Settings
from graph.store.database import Store

_VERSION = statement("queries/checkup/version")
_INDEXES = statement("queries/checkup/indexes")
_GDS = statement("queries/checkup/gds")
_APPLIED = statement("queries/schema/applied")
_JOBS = statement("queries/universes/jobs")
_NAMED = re.compile(r"(CREATE|DROP)\s+(?:\w+\s+)??(?:CONSTRAINT|INDEX)\s+(\w+)", re.IGNORECASE)
_REFUSALS = (CanonryError, DriverError, Neo4jError)


def check_database(settings: Settings) -> Generator[Finding, None, bool | None]:
    """Returns whether it holds a universe, or None if it could not be asked."""
    try:
        if (address := _address(settings)) is None:
            yield skipped("neo4j", "The managed server is not up. To check the database too, run: canonry db start")
            return None
        with closing(Store(address, settings)) as store:
            store.outages.watch(store.driver, patience=store.settings.neo4j_patience)
            yield _version(store, address)
            applied = {row["migration"]["version"]: row["migration"]["checksum"] for row in store.run(_APPLIED)}
            yield _migrations(applied)
            yield from _indexes(store, applied)
            yield from _jobs(store)
            yield _gds(store)
            totals = totals_if_up(store)
            return totals.universes > 0 if totals else None
    except (*_REFUSALS, ServerError, ValueError) as error:
        own = "Check that it runs, and CANONRY_NEO4J_URI, CANONRY_NEO4J_USER and CANONRY_NEO4J_PASSWORD."
        managed = f"Run `canonry db stop` and `canonry db start`. Its log is {ServerFiles(settings.home).log}."
        yield failure("neo4j", _without_password(str(error)), own if settings.neo4j_uri else managed)
        return None


def _address(settings: Settings) -> Address | None:
    if settings.neo4j_uri:
        return locate(settings)
    files = ServerFiles(settings.home)
    record = read_record(files.record)
    # Until it is ready its port may be another program's, which must not get the password.
    if record and record.phase == "ready" and ManagedServer(settings).status().running:
        return Address(record.bolt_uri, "neo4j", read_password(files))
    return None


def _without_password(text: str) -> str:
    return re.sub(r"//\S*@", "//", text)


def _version(store: Store, address: Address) -> Finding:
    (found,) = store.run(_VERSION)
    message = f"Neo4j {found['version']} {found['edition']} answers at {address.uri}."
    its, tested = ([int(part) for part in re.findall(r"\d+", each)[:2]] for each in (found["version"], neo4j_version()))
    series = ".".join(map(str, tested))
    if its < tested:
        return failure("neo4j", message, f"Canonry's statements need {series}. Upgrade Neo4j.")
    if its > tested:
        return warning("neo4j", message, f"Canonry is tested only on {series}. Use that if anything fails.")
    return fine("neo4j", message)


def _migrations(applied: dict[int, str]) -> Finding:
    ours = {file.version: file.checksum for file in migration_files()}
    if applied.keys() - ours.keys():
        return failure("migrations", "A newer Canonry has migrated this database.", "Upgrade Canonry.")
    if changed := [str(version) for version, checksum in applied.items() if checksum != ours[version]]:
        return failure("migrations", f"This database ran another text of {listed(changed)}.", "Reinstall Canonry.")
    if not applied:
        return fine("migrations", "The database is new. The first command prepares it.")
    if len(applied) < len(ours):
        remedy = "Stop any server of the older Canonry. The next command archives the data and applies the rest."
        return warning("migrations", f"{len(applied)} of {len(ours)} are applied.", remedy)
    return fine("migrations", f"All {len(ours)} are applied.")


def _indexes(store: Store, applied: dict[int, str]) -> Iterator[Finding]:
    if applied.keys() != {file.version for file in migration_files()}:
        yield skipped("indexes", "They depend on the migrations.")
        return
    made: dict[str, str] = {}
    for each in (each for file in migration_files() for each in file.statements):
        if named := _NAMED.match(each.text):
            made.pop(named[2], None)
            made |= {named[2]: each.name} if named[1].upper() == "CREATE" else {}
    # A uniqueness constraint has an index of its own name.
    states = {row["name"]: row["state"] for row in store.run(_INDEXES)}
    amiss = [name for name in made if states.get(name) != "ONLINE"]
    for name in amiss:
        again = f"its CREATE statement in cypher/{made[name]}.cypher"
        if states.get(name) == "POPULATING":
            yield warning("indexes", f"{name} is still being filled.", "Wait, and look again.")
        elif name in states:
            yield failure("indexes", f"{name} has failed.", f"In Neo4j, drop it and run {again}.")
        else:
            yield failure("indexes", f"{name} is missing.", f"In Neo4j, run {again}.")
    if not amiss:
        yield fine("indexes", f"All {len(made)} are online.")


def _jobs(store: Store) -> Iterator[Finding]:
    try:
        # On the writer, as forks and restores ask it.
        store.write(lambda transaction: transaction.run(_JOBS))
    except Neo4jError as error:
        message = f"SHOW TRANSACTIONS is refused ({error.code}), and forks, restores and deletions need it."
        yield failure("neo4j", message, "Give Canonry a user who may write, on a server that takes writes.")


def _gds(store: Store) -> Finding:
    try:
        (found,) = store.write(lambda transaction: transaction.run(_GDS))
    except (Neo4jError, UnavailableError):
        message = "Graph Data Science is missing or may not run, so there is no influence and there are no communities."
        return warning("gds", message, "Install the plugin, and add gds.* to dbms.security.procedures.unrestricted.")
    return fine("gds", f"Graph Data Science {found['version']} runs.")
