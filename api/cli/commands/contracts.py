"""`contract`."""

from typing import Annotated, Literal

import typer

from api.cli.client import Json, connect
from api.cli.effects import names
from api.cli.lookup import open_view
from api.cli.options import AsJson, AsOf, At, InUniverse, KnownTo, Limit
from api.cli.plans import Consequences, Knowers, Plans, Secret, Title, planned, titled
from api.cli.story_options import given
from api.cli.writing import write

app = typer.Typer(name="contract", help="Take bargains from an offer, through terms, to sealed.")

AContract = Annotated[str, typer.Argument(metavar="CONTRACT", help="Its title or id.")]
Terms = Annotated[str, typer.Argument(metavar="TERMS")]
Expires = Annotated[str | None, typer.Option(metavar="TIME", help="When it lapses. An empty value makes it last.")]
Stage = Literal["offered", "terms", "sealed", "transformed", "expired"]


def _row(contract: Json) -> tuple[str, str, str]:
    parties = contract["involves"] and f"parties: {names(contract['involves'])}"
    terms = f": {contract['terms']}" if contract["terms"] else ""
    said = titled(contract | {"title": contract["title"] + terms}, parties or "")
    return contract["stage"].lower(), contract["expires"] or "never", said


_CONTRACTS = Plans(
    noun="contract",
    field="contracts",
    fields="stage terms expires steps { stage terms at }",
    header=("Stage", "Expires", "Contract"),
    row=_row,
    hint="canonry contract offer TITLE --party ENTITY",
    narrowed_by=("stage", "ContractStage"),
)


@app.command("list")
def list_contracts(
    universe: InUniverse = None,
    stage: Annotated[Stage | None, typer.Option(case_sensitive=False, help="Only those at this stage.")] = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List contracts, with their terms."""
    with connect() as client:
        found = _CONTRACTS.read(client, open_view(client, universe, as_of, known_to, at), limit, stage)
    _CONTRACTS.show(found, bool(stage or known_to), as_json)


@app.command()
def offer(
    title: Title,
    parties: Annotated[list[str], typer.Option("--party", metavar="ENTITY", help="Repeat it for each party.")],
    terms: Annotated[str | None, typer.Option(metavar="TEXT", help="What is offered.")] = None,
    expires: Expires = None,
    secret: Secret = False,
    knowers: Knowers = None,
    consequences: Consequences = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Offer a contract. Its consequences are staged if the clock reaches its expiry."""
    contract = planned(title, secret, knowers, consequences) | given(parties=parties, terms=terms, expires=expires)
    write(universe, f"Offer the contract “{title}”", {"offerContract": contract}, as_json)


@app.command("terms")
def state_terms(
    contract: AContract,
    terms: Annotated[str | None, typer.Argument(metavar="TERMS", help="By default, those of the offer.")] = None,
    expires: Expires = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """State a contract's terms, or change them before it is sealed."""
    _move(universe, "State the terms of", given(contract=contract, to="TERMS", terms=terms, expires=expires), as_json)


@app.command()
def seal(contract: AContract, expires: Expires = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Seal a contract on the terms that were stated."""
    _move(universe, "Seal", given(contract=contract, to="SEALED", expires=expires), as_json)


@app.command()
def transform(
    contract: AContract, terms: Terms, expires: Expires = None, universe: InUniverse = None, as_json: AsJson = False
) -> None:
    """Give a sealed contract new terms."""
    _move(universe, "Transform", given(contract=contract, to="TRANSFORMED", terms=terms, expires=expires), as_json)


@app.command()
def expire(contract: AContract, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """End a contract now."""
    _move(universe, "End", given(contract=contract, to="EXPIRED"), as_json)


@app.command()
def cancel(contract: AContract, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Withdraw a contract, so that it is no longer listed."""
    _CONTRACTS.cancel(universe, contract, as_json)


def _move(universe: str | None, verb: str, move: Json, as_json: bool) -> None:
    ref = move["contract"] or ""
    write(universe, f"{verb} the contract “{ref}”", {"moveContract": move | {"contract": ref}}, as_json)
