"""A card from the library as a character in a universe, who knows the card's own book."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from graph.access.viewer import Viewer
from graph.access.views import present_views
from graph.canon.audience import EVERYONE, Audience
from graph.canon.claims import ClaimKind
from graph.canon.entity_reads import entities_by_name
from graph.canon.view import View
from graph.errors import ErrorCode, quoted, refusal
from graph.gate.committing import Receipt, write_canon
from graph.gate.details import Visibility
from graph.inputs import Input, Title
from graph.library.cards import card_data, require_card
from graph.lorebooks.reads import current_claims
from graph.store.database import Store
from graph.universes.universes import require_universe
from nlp.errors import ReadError
from nlp.names import name_key
from nlp.readers.rules import Rules
from nlp.readers.tavern.cards import card_document
from nlp.readers.values import Document, Lore, Statement


class _Instance(Input):
    name: Title | None = None
    visibility: Visibility


def instantiate_card(store: Store, viewer: Viewer, universe: str, ref: str, raw: Mapping[str, Any]) -> Receipt:
    """A character who has the name already becomes the instance, and loses nothing."""
    viewer.must_keep("make an instance of a card")
    uid = require_universe(store, viewer, universe).uid
    card, given = require_card(store, viewer, ref), _Instance.read(raw)
    (whole,) = card_data(store, [card.uid])
    if whole is None:
        raise refusal(ErrorCode.NOT_FOUND, f"The card {quoted(card.name)} was deleted.", "card")
    if given.name:
        whole["data"] |= {"name": given.name, "nickname": None}
    try:
        document = card_document(f"The card {quoted(card.name)}", whole, Rules())
    except ReadError as error:
        raise refusal(ErrorCode.INVALID, str(error), "card") from None
    if not document.things:
        raise refusal(
            ErrorCode.INVALID, f"{quoted(document.title)} cannot be a character's name. Give another.", "name"
        )
    is_said = _said_already(store, present_views(store, [(viewer, uid)])[0], document, given.visibility)
    news = replace(document, statements=tuple(each for each in document.statements if not is_said(each)))
    changes = list(_changes(news, card.uid, given.visibility))
    return write_canon(store, viewer, uid, f"Add {document.title} from a card"[:200], changes)


def _said_already(store: Store, view: View, document: Document, visibility: Visibility) -> Callable[[Statement], bool]:
    """To say an entry again would put the card's settings over those that a keeper has given it since."""
    (namesakes,) = entities_by_name(store, [(view, name_key(document.title))])
    wanted = (
        EVERYONE if visibility is Visibility.PUBLIC or not namesakes else Audience.of([each.uid for each in namesakes])
    )
    contexts = [each.claim for each in current_claims(store, view, (ClaimKind.CONTEXT,)) if each.claim.activation]
    kept = {claim.text for claim in contexts}
    known = {claim.text for claim in contexts if claim.audience.covers(wanted)}
    return lambda each: (
        isinstance(each, Lore) and each.text in (kept if document.passages[each.cite.passage].secret else known)
    )


def _changes(document: Document, card: str, visibility: Visibility) -> Iterator[dict[str, Any]]:
    (thing,) = document.things
    known = {"visibility": visibility.value} | ({"knownTo": [thing.name]} if visibility is Visibility.SECRET else {})
    aliases = [alias.name for alias in thing.aliases]
    yield {"createEntity": {"kind": thing.kind, "name": thing.name, "aliases": aliases, "card": card, "details": known}}
    for lore in document.statements:
        assert isinstance(lore, Lore)
        yield {
            "addClaim": {
                "kind": "CONTEXT",
                "text": lore.text,
                "subject": thing.name if lore.subject == thing.ref else None,
                "activation": lore.activation,
                "details": {"visibility": "SECRET"} if document.passages[lore.cite.passage].secret else known,
            }
        }
