"""Character cards. One holds its own lorebook, perhaps another universe's secrets, so only an admin may browse them."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.errors import ErrorCode, listed, quoted, refusal
from graph.library.models import Card, unique_key
from graph.paging import Page, Slice, counted_pages
from graph.store.database import Database, Row, Store
from nlp.errors import ReadError
from nlp.readers.tavern.card_data import card_key, read_card

LARGEST_CARD = 10_000_000

_FIND = statement("queries/library/find_card")
_DATA = statement("queries/library/card_data")
_PAGE = statement("queries/library/card_page")
_SAVE = statement("queries/library/save_card")
_DELETE = statement("queries/library/delete_card")


def shelve_card(store: Store, viewer: Viewer, card: Mapping[str, Any]) -> Card:
    """The same card again is the same node. Another of its name is another card."""
    viewer.must_keep("add a card")
    try:
        whole = read_card("The JSON", card)
        text = json.dumps(whole, ensure_ascii=False, allow_nan=False)
        size = len(text.encode())
    except ReadError as error:
        raise refusal(ErrorCode.INVALID, str(error), "card") from None
    except (ValueError, RecursionError):
        raise refusal(ErrorCode.INVALID, "The card is not plain JSON.", "card") from None
    if size > LARGEST_CARD:
        raise refusal(ErrorCode.TOO_LARGE, f"The card has {size:,} bytes; the limit is {LARGEST_CARD:,}.", "card")
    data, key = whole["data"], card_key(whole)
    shelved = Card(
        uid=f"crd_{key[:16]}",
        key=key,
        name=data["name"],
        sort=unique_key(data["name"]),
        creator=data["creator"][:200] or None,
        version=data["character_version"][:200] or None,
        tags=[tag[:200] for tag in data["tags"][:100] if tag],
        data=text,
    )
    store.write(lambda transaction: transaction.run(_SAVE, card=shelved.to_row()))
    return shelved


def find_cards(database: Database, uids: Sequence[str]) -> list[Card | None]:
    answers = database.ask(_FIND, [{"uid": uid[:200]} for uid in uids])
    return [_card(rows[0]["card"]) if rows else None for rows in answers]


def card_data(database: Database, uids: Sequence[str]) -> list[dict[str, Any] | None]:
    answers = database.ask(_DATA, [{"uid": uid} for uid in uids])
    return [json.loads(rows[0]["data"]) if rows else None for rows in answers]


def card_pages(database: Database, asks: Sequence[tuple[Viewer, str | None, Page]]) -> list[tuple[Slice[Card], int]]:
    """All cards, or those of one name."""
    for viewer, _, _ in asks:
        viewer.must_be_admin("list cards")
    questions = [({"sort": name and unique_key(name[:1_000])}, page) for _, name, page in asks]
    return counted_pages(database, _PAGE, questions, _card)


def find_card(database: Database, viewer: Viewer, ref: str) -> Card | None:
    """By id or, for an admin, by name."""
    viewer.must_keep("read a card")
    (card,) = find_cards(database, [ref])
    if card or not viewer.is_admin:
        return card
    ((named, total),) = card_pages(database, [(viewer, ref, Page())])
    if total > 1:
        message = f"{total:,} cards are called {quoted(ref)}. Give an id: {listed(each.uid for each in named.items)}."
        raise refusal(ErrorCode.CONFLICT, message, "card")
    return next(iter(named.items), None)


def require_card(database: Database, viewer: Viewer, ref: str) -> Card:
    card = find_card(database, viewer, ref)
    if card is None:
        raise refusal(ErrorCode.NOT_FOUND, f"No card is called {quoted(ref)}.", "card")
    return card


def delete_card(store: Store, viewer: Viewer, ref: str) -> Card:
    viewer.must_be_admin("delete a card")
    card = require_card(store, viewer, ref)
    store.write(lambda transaction: transaction.run(_DELETE, uid=card.uid))
    return card


def _card(row: Row) -> Card:
    return Card(**row)
