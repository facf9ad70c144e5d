"""Admins keep the connections, and keepers choose among them. A key goes in, and only ever out to its own host."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, Field, StringConstraints

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.connections.models import DEFAULT, ModelConnection
from graph.errors import ErrorCode, listed, quoted, refusal
from graph.ids import new_id
from graph.inputs import Input, Label, Title
from graph.library.models import unique_key
from graph.library.naming import name_must_be_free
from graph.settings import Settings
from graph.store.database import Store
from nlp.llm.endpoints import LARGEST_CONTEXT, SMALLEST_CONTEXT, ReplyFormat, checked_key, checked_url, same_host

_ALL = statement("queries/connections/all")
_SAVE = statement("queries/connections/save")
_DELETE = statement("queries/connections/delete")

MOST_CONNECTIONS = 100
MOST_PARALLEL_CALLS = 16

_Url = Annotated[str, StringConstraints(max_length=2_000), AfterValidator(checked_url)]
_Price = Annotated[float, Field(ge=0, le=1_000_000)]


class _Key(Input):
    key: Annotated[str, StringConstraints(max_length=8_000), AfterValidator(checked_key)]


class _Edit(Input):
    """Null takes a setting back to its default."""

    name: Label = ""
    url: _Url = ""
    model: Title = ""
    context_tokens: int | None = Field(default=None, ge=SMALLEST_CONTEXT, le=LARGEST_CONTEXT)
    reply_tokens: int | None = Field(default=None, ge=256, le=LARGEST_CONTEXT)
    reply_format: ReplyFormat | None = None
    temperature: float | None = Field(default=None, ge=0, le=2)
    timeout_seconds: int | None = Field(default=None, ge=1, le=3_600)
    parallel_calls: int | None = Field(default=None, ge=1, le=MOST_PARALLEL_CALLS)
    input_price: _Price | None = None
    output_price: _Price | None = None


class _New(_Edit):
    name: Label
    url: _Url
    model: Title


def list_connections(store: Store, viewer: Viewer) -> list[ModelConnection]:
    viewer.must_keep("list model connections")
    return [*([_default(store.settings)] if store.settings.llm_url else []), *_saved(store)]


def find_connection(store: Store, ref: str | None) -> ModelConnection | None:
    """By id or name; with neither, the one that the settings make."""
    key = DEFAULT if ref is None else unique_key(ref[:1_000])
    if key == DEFAULT and store.settings.llm_url:
        return _default(store.settings)
    return next((each for each in _saved(store) if ref == each.uid or key == each.key), None)


def require_connection(store: Store, ref: str | None) -> ModelConnection:
    if found := find_connection(store, ref):
        return found
    key, saved = DEFAULT if ref is None else unique_key(ref[:1_000]), _saved(store)
    cause = "CANONRY_LLM_URL is not set" if key == DEFAULT else f"No model connection is called {quoted(str(ref))}"
    if saved:
        message = f"{cause}. Name a saved connection: {listed(quoted(each.name) for each in saved)}."
    else:
        message = f"{cause}, and no connection to a language model is saved. An admin can add one: canonry model add"
    raise refusal(ErrorCode.NOT_FOUND, message, "connection")


def usual_connection(store: Store) -> ModelConnection | None:
    """The one that the settings make, or else the only one that is saved."""
    if store.settings.llm_url:
        return _default(store.settings)
    saved = _saved(store)
    return saved[0] if len(saved) == 1 else None


def create_connection(store: Store, viewer: Viewer, raw: Mapping[str, Any], key: str | None) -> ModelConnection:
    viewer.must_be_admin("add a model connection")
    given = _New.read(raw, "input")
    if len(_saved(store)) >= MOST_CONNECTIONS:
        raise refusal(ErrorCode.TOO_LARGE, f"There are {MOST_CONNECTIONS} connections already. Remove one first.")
    return _save(store, ModelConnection(uid=new_id("con"), api_key=_key(key), **given.given()))


def edit_connection(store: Store, viewer: Viewer, ref: str, raw: Mapping[str, Any], key: str | None) -> ModelConnection:
    """With no `key` it keeps its own, and with an empty one it has none."""
    viewer.must_be_admin("edit a model connection")
    before = _require_saved(store, ref)
    after = before.but(**_Edit.read(raw, "input").given())
    if key is not None:
        after.api_key = _key(key)
    elif before.api_key and not same_host(before.url, after.url):
        message = "The saved key is for another host. Give a key for this one, or say that it has none."
        raise refusal(ErrorCode.INVALID, message, "key")
    return _save(store, after)


def delete_connection(store: Store, viewer: Viewer, ref: str) -> ModelConnection:
    viewer.must_be_admin("remove a model connection")
    connection = _require_saved(store, ref)
    store.write(lambda transaction: transaction.run(_DELETE, uid=connection.uid))
    return connection


def _saved(store: Store) -> list[ModelConnection]:
    return [ModelConnection.from_row(row["connection"]) for row in store.run(_ALL)]


def _require_saved(store: Store, ref: str) -> ModelConnection:
    if unique_key(ref[:1_000]) == DEFAULT:
        raise refusal(ErrorCode.INVALID, "The default connection is made by the CANONRY_LLM_* settings.", "connection")
    return require_connection(store, ref)


def _key(key: str | None) -> str | None:
    return _Key.read({"key": key or ""}).key or None


def _default(settings: Settings) -> ModelConnection:
    """Checked only when it is wanted, so that a slip here stops nothing that needs no model."""
    if not settings.llm_model:
        raise refusal(ErrorCode.INVALID, "CANONRY_LLM_URL is set, but CANONRY_LLM_MODEL is not.", "connection")
    values = {}
    key = settings.llm_key.get_secret_value() if settings.llm_key else ""
    for name, check, value in (("URL", checked_url, str(settings.llm_url)), ("KEY", checked_key, key)):
        try:
            values[name] = check(value)
        except ValueError as error:
            raise refusal(ErrorCode.INVALID, f"CANONRY_LLM_{name} {error}.", "connection") from None
    return ModelConnection(
        uid=DEFAULT,
        name=DEFAULT,
        url=values["URL"],
        model=settings.llm_model,
        api_key=values["KEY"] or None,
        context_tokens=settings.llm_context,
    )


def _save(store: Store, connection: ModelConnection) -> ModelConnection:
    connection.key = unique_key(connection.name)
    if connection.key == DEFAULT:
        message = "The name “default” is kept for the connection that the CANONRY_LLM_* settings make."
        raise refusal(ErrorCode.NAME_TAKEN, message, "input", "name")
    if (connection.input_price is None) != (connection.output_price is None):
        raise refusal(ErrorCode.INVALID, "Give a price for both input and output, or for neither.", "input")
    with name_must_be_free("A model connection", connection.name, "input", "name"):
        store.write(lambda transaction: transaction.run(_SAVE, connection=connection.to_row()))
    return connection
