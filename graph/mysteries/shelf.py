"""Keeps a story's mysteries."""

from cypher.statements import statement
from graph.canon.claim_reads import claims_by_id
from graph.canon.mentions import Mention, resolutions
from graph.errors import ErrorCode, quoted, refusal
from graph.mysteries.cases import Case
from graph.mysteries.models import Mystery
from graph.outlines.documents import Raw
from graph.outlines.shelves import Shelf, Statements
from graph.stories.writing import Writing


def _finished(writing: Writing, raw: Raw, before: Raw) -> Raw:
    _name_suspects(writing, [each for each in raw.get("suspects", ()) if "entity" not in each])
    said = {(each["secret"], each.get("text")) for each in before.get("clues", ()) if "secret" in each}
    placed = {secret for secret, _ in said}
    with_words = (each for each in raw.get("clues", ()) if "text" in each and each.get("secret") in placed)
    reworded = [each for each in with_words if (each["secret"], each["text"]) not in said]
    claims = claims_by_id(writing.transaction, [(writing.view, each["secret"]) for each in reworded])
    for clue, found in zip(reworded, claims, strict=True):
        if found is None or found.claim.retconned:
            # It is a new clue now, to be placed afresh.
            del clue["secret"]
            clue.pop("review", None)
        elif found.claim.text != clue["text"]:
            message = f"{quoted(clue['name'])} is in canon, so its words change by correcting {found.claim.uid}."
            raise refusal(ErrorCode.CONFLICT, message, "clues")
    return raw


def _name_suspects(writing: Writing, suspects: list[Raw]) -> None:
    """One who is called as an entity is, is that entity. Any other is a theory, such as "An accident"."""
    found = resolutions(writing.transaction, [Mention(writing.view, each["name"]) for each in suspects])
    for suspect, resolution in zip(suspects, found, strict=True):
        if resolution.entity:
            suspect["entity"] = resolution.entity.uid


_STATEMENTS = Statements(
    statement("queries/mysteries/of_story"), statement("queries/mysteries/save"), statement("queries/mysteries/delete")
)
MYSTERIES = Shelf("mystery", "mysteries", "mys", Mystery, Case, _STATEMENTS, _finished)
