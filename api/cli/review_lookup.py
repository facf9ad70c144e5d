"""Finding a review, and its changes by number or id."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Annotated

import typer

from api.cli.client import PAGE, Client, Json, Listing
from api.cli.failures import CommandError
from api.cli.lookup import find_universe, pick
from graph.errors import listed, quoted

WhichReview = Annotated[
    str | None, typer.Argument(metavar="REVIEW", help="Its id or title. Not needed if only one is open.")
]

REVIEW = """id title status author createdAt commits isUndo
    changeCount: changes(first: 0) { totalCount } openCount: changes(first: 0, status: OPEN) { totalCount }"""
_REVIEWS = f"""query($universe: String!, $status: ReviewStatus, $refused: Boolean!, $first: Int, $after: String) {{
    universe(ref: $universe) {{ reviews(status: $status, refused: $refused, first: $first, after: $after) {{
        {PAGE} nodes {{ {REVIEW} }} }} }} }}"""
_IN_ANY_UNIVERSE = f"query($review: ID!) {{ review(id: $review) {{ universe {{ id name }} {REVIEW} }} }}"
_IN_ONE_UNIVERSE = (
    f"query($universe: String!, $review: ID!) {{ universe(ref: $universe) {{ review(id: $review) {{ {REVIEW} }} }} }}"
)


def flattened(review: Json) -> Json:
    """With its counts as numbers."""
    return {name: value["totalCount"] if name.endswith("Count") else value for name, value in review.items()}


def list_reviews(
    client: Client, universe: Json, status: str | None, limit: int | None = None, refused: bool = False
) -> Listing:
    found = client.pages(_REVIEWS, "universe.reviews", limit, universe=universe["id"], status=status, refused=refused)
    return Listing([flattened(each) for each in found.nodes], found.total)


def find_review(client: Client, ref: str | None, universe_ref: str | None) -> tuple[Json, Json]:
    """The universe and the review. An id is enough to find both."""
    if ref and universe_ref is None and re.fullmatch(r"rev_\w+", ref):
        if review := client.read(_IN_ANY_UNIVERSE, "review", review=ref):
            return review.pop("universe"), flattened(review)
        raise CommandError(f"No review has the id {quoted(ref)}.")
    universe = find_universe(client, universe_ref)
    if ref and (review := client.read(_IN_ONE_UNIVERSE, "universe.review", universe=universe["id"], review=ref)):
        return universe, flattened(review)
    waiting = list_reviews(client, universe, "OPEN").nodes
    if ref is not None:
        is_open = any(each["title"].casefold() == ref.casefold() for each in waiting)
        return universe, pick(
            waiting if is_open else list_reviews(client, universe, None).nodes, ref, "review", "title"
        )
    if not waiting:
        raise CommandError(f"No review is open in {universe['name']}.")
    if waiting[1:]:
        raise CommandError(f"Say which review. Those open are {listed(each['id'] for each in waiting)}.")
    return universe, waiting[0]


def list_changes(
    client: Client, universe: Json, review: Json, fields: str, status: str | None = None, limit: int | None = None
) -> Listing:
    """Each has a `number`, which counts from 1 and stays the same whatever becomes of the others."""
    query = f"""query($universe: String!, $review: ID!, $status: ChangeStatus, $first: Int, $after: String) {{
        universe(ref: $universe) {{ review(id: $review) {{ changes(status: $status, first: $first, after: $after) {{
            {PAGE} nodes {{ position {fields} }} }} }} }} }}"""
    path = "universe.review.changes"
    found = client.pages(query, path, limit, universe=universe["id"], review=review["id"], status=status)
    return Listing([{"number": each.pop("position") + 1, **each} for each in found.nodes], found.total)


def choose(changes: Sequence[Json], typed: Iterable[str]) -> list[Json]:
    """From all of a review's changes, those in `1,4-6,chg_…`. A range takes only the open ones in it."""
    by_word = {word: each for each in changes for word in (each["id"], str(each["number"]))}

    def one(word: str) -> Json:
        if word not in by_word:
            raise CommandError(f"This review has no change {quoted(word)}. Its numbers go up to {len(changes)}.")
        return by_word[word]

    chosen = []
    for word in ",".join(typed).replace(",", " ").split():
        if span := re.fullmatch(r"(\d+)-(\d+)", word):
            start, end = one(span[1])["number"], one(span[2])["number"]
            if start > end:
                raise CommandError(f"The range {word} runs backwards.")
            chosen += [each for each in changes[start - 1 : end] if each["status"] == "OPEN"]
        else:
            chosen.append(one(word))
    if not chosen:
        raise CommandError("That selects no open change. Give numbers, ranges or ids, as in 1,4-6.")
    return list({each["id"]: each for each in chosen}.values())


def as_ranges(numbers: Iterable[int]) -> str:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(sorted(numbers)), lambda at: at[1] - at[0]))
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
