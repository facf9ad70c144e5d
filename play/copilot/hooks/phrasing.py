"""Names and claims as they read in the middle of a sentence."""

from collections.abc import Iterable, Sequence

from graph.canon.claims import Claim
from graph.canon.wording import sentence, takes_a_plural
from graph.errors import listed
from graph.goals.situation import Belonging, Situation
from graph.library.traits import EntityKind
from nlp.articles import in_passing
from play.copilot.grounds import Ground, GroundKind

_IRREGULAR = {"is": "are", "has": "have", "does": "do"}
_MOST_GROUNDS = 12


def opening(text: str) -> str:
    """As the start of a sentence. A name that its author spelt in lower case stays so."""
    return f"The {text[4:]}" if text.startswith("the ") else text


def told(*sentences: str | None) -> str:
    return " ".join(opening(each) for each in sentences if each)


def short(text: str, most: int = 300) -> str:
    """A user's words as one line that ends as a sentence does."""
    line = " ".join(text[: most * 4].split())
    line = line if len(line) <= most else f"{line[: most - 1].rstrip()}…"
    return line if line.endswith(tuple('.!?…”"')) else f"{line}."


class Phrases:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation

    def __call__(self, uid: str) -> str:
        return in_passing(self._situation.name(uid))

    def each(self, uids: Iterable[str]) -> str:
        return listed(map(self, uids), 4)

    def does(self, uid: str, verb: str) -> str:
        """The name with a verb that agrees with it. The verb is given as for one, and ends in a plain "s"."""
        name = self(uid)
        is_plural = takes_a_plural(name) and not self._situation.is_a(uid, EntityKind.CHARACTER)
        return f"{name} {(_IRREGULAR.get(verb) or verb.removesuffix('s')) if is_plural else verb}"

    def whose(self, uid: str) -> str:
        return f"{self(uid)}'" if self(uid).endswith("s") else f"{self(uid)}'s"

    def posts(self, links: Sequence[Belonging]) -> str:
        """Such as "a member of the Survey (in the pay of the Court)"."""
        own, *further = (f"{each.words} {self(each.whole)}" for each in links)
        return own + "".join(f" ({each})" for each in further)

    def said(self, claim: Claim) -> str:
        return opening(short(sentence(claim, self)))

    def lowered(self, text: str, uids: Iterable[str]) -> str:
        """A sentence that was worded elsewhere, with these names as they are written here."""
        for uid in uids:
            text = text.replace(self._situation.name(uid), self(uid))
        return opening(text)

    def grounds(self, claims: Iterable[Claim]) -> tuple[Ground, ...]:
        distinct = list({each.uid: each for each in claims}.values())[:_MOST_GROUNDS]
        return tuple(Ground(GroundKind.CLAIM, each.uid, self.said(each)) for each in distinct)
