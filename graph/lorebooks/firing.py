"""Which of a view's contexts a text would bring into a prompt."""

from graph.canon.claim_reads import Viewed
from graph.canon.claims import ClaimKind
from graph.canon.view import View
from graph.errors import ErrorCode, quoted, refusal
from graph.inputs import LONGEST_PROSE
from graph.lorebooks.reads import current_claims
from graph.store.database import Database
from nlp.activating import Firing, scan
from nlp.activation import Activation


def fired_by(
    database: Database, view: View, text: str, recursive: bool
) -> tuple[list[tuple[Viewed, Firing]], list[str]]:
    """The contexts in the order in which they fire, and a line for each key that could not be tried."""
    if len(text) > LONGEST_PROSE:
        raise refusal(
            ErrorCode.TOO_LARGE, f"text has {len(text):,} characters; the limit is {LONGEST_PROSE:,}.", "text"
        )
    contexts = [each for each in current_claims(database, view, (ClaimKind.CONTEXT,)) if each.claim.activation]
    entries = [(Activation.from_stored(each.claim.activation), str(each.claim.text)) for each in contexts]
    found = scan(entries, text, recursive=recursive)
    firings = sorted(found.firings, key=lambda each: (each.step, -entries[each.entry][0].order))
    problems = [f"The key {quoted(key)} {why}." for key, why in found.problems.items()]
    return [(contexts[each.entry], each) for each in firings], problems
