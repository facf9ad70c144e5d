"""What is near the last messages in meaning."""

from collections.abc import Iterator, Sequence

from graph.canon.view import View
from graph.contexts.naming import entities_of
from graph.contexts.situation import Situation, scenes_by_id
from graph.contexts.values import ContextRequest, Entry, Part, Reason, Remarks, Section, Why
from graph.contexts.wording import Wording
from graph.evidence.reads import sources_by_id
from graph.search.embedder import find_embedder
from graph.search.hits import Hit, hits_of
from graph.search.models import SearchTarget
from graph.search.searching import SearchMode, quick_search, search
from graph.store.database import Database, Store
from nlp.prompts.quoting import in_quotes, inert

_MOST_HITS = 12
_MOST_QUICK = 40
_LONGEST_TEXT = 1_000
# A cosine. Unlike a score by words, it owes nothing to any text that the viewer may not see.
_NEAR_ENOUGH = 0.35
# Their text is in canon, where the rules for keys say when it belongs in a prompt.
_PROMPT_FORMATS = ("lorebook", "character card")
_EVIDENCE = Section(Part.EVIDENCE, "Said or written", ("not canon",))

Near = tuple[Hit, Why]


def near_in_meaning(store: Store, situation: Situation, request: ContextRequest, remarks: Remarks) -> list[Near]:
    """Nearest first. With nothing said yet, a scene's title and purpose stand in."""
    texts = [each.text for each in reversed(situation.messages[-max(request.scan_depth, 1) :])]
    if not texts and situation.staged:
        texts = [situation.staged.scene.title, situation.staged.scene.purpose or ""]
    if not (request.by_meaning and any(texts)):
        return []
    if find_embedder(store.settings) is None:
        remarks.problems.append("Nothing was selected by meaning, since the embedding model is not available.")
        return []
    text = "\n".join(each[-_LONGEST_TEXT:] for each in texts)[:_LONGEST_TEXT]
    words = f"near {'the last messages' if situation.messages else 'the scene'} in meaning"
    quick = (
        quick_search(store, situation.view, text, list(SearchTarget), _MOST_QUICK, _NEAR_ENOUGH)
        if request.is_quick
        else None
    )

    def nearest(rank: float, most: int, *targets: SearchTarget) -> list[Near]:
        if quick is None:
            hits = search(store, situation.view, text, SearchMode.SEMANTIC, targets, most)
        else:
            hits = hits_of(
                store, situation.view, dict([each for each in quick.items() if each[0].target in targets][:most])
            )
        near = (hit for hit in hits if hit.score >= _NEAR_ENOUGH and not _is_recent(hit, situation))
        return [(hit, Why(Reason.MEANING, words, rank + 2 * at)) for at, hit in enumerate(near)]

    canon = nearest(6, _MOST_HITS, SearchTarget.ENTITIES, SearchTarget.CLAIMS)
    if not request.evidence:
        return canon
    # The recent turns are nearest of all, and must not crowd out the rest.
    most = _MOST_HITS + min(len(situation.recent), 100)
    return canon + nearest(14, most, SearchTarget.PASSAGES, SearchTarget.TURNS)[:_MOST_HITS]


def quotations(database: Database, view: View, near: Sequence[Near], wording: Wording) -> Iterator[Entry]:
    """The passages and turns among the hits."""
    turns = [hit.turn for hit, _ in near if hit.turn]
    scenes = scenes_by_id(database, view, (turn.source for turn in turns))
    speakers = entities_of(database, view, (turn.entity for turn in turns))
    uids = list({hit.passage.source for hit, _ in near if hit.passage})
    sources = dict(zip(uids, sources_by_id(database, [(view, uid) for uid in uids]), strict=True))
    wording.learn(
        database,
        [uid for each in sources.values() if each for uid in each.audience.characters]
        + [uid for each in scenes.values() for uid in each.audience.characters],
    )
    for at, (hit, why) in enumerate(near):
        if hit.turn and (staged := scenes.get(hit.turn.source)):
            speaker = speakers.get(hit.turn.entity or "")
            by = f" by {in_quotes(speaker.name)}" if speaker else ""
            labels = (f"said earlier{by} in {in_quotes(staged.scene.title)}", *wording.secrecy(staged.audience))
        elif hit.passage and (viewed := sources[hit.passage.source]) and viewed.source.format not in _PROMPT_FORMATS:
            labels = (f"from {in_quotes(viewed.source.title)}", *wording.secrecy(viewed.audience))
        else:
            continue
        passage = hit.turn or hit.passage
        yield Entry(_EVIDENCE, inert(hit.text), why, labels, (0, at), hit.text, is_divisible=True, passage=passage)


def _is_recent(hit: Hit, situation: Situation) -> bool:
    return bool(hit.turn or hit.passage) and hit.text.strip() in situation.recent
