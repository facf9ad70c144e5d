"""Whether someone is dead, wounded or locked up, and whether a place still stands."""

from __future__ import annotations

from collections.abc import Iterator

from nlp.extraction.clauses import Clause
from nlp.extraction.scenes import Scene
from nlp.extraction.shapes import objects, stated
from nlp.extraction.statements import Statement
from nlp.extraction.trimming import shortened


def _by_word(**values: str) -> dict[str, str]:
    return {word: value for value, words in values.items() for word in words.split()}


# What is done to someone, or what they are.
_OF_PEOPLE = _by_word(
    dead="dead deceased killed kills slain slew slays murdered murders executed assassinated beheaded hanged drowned",
    wounded="wounded wounds hurt injured injures maimed stabbed stabs",
    ill="ill",
    missing="missing",
    captive="imprisoned jailed captured kidnapped enslaved",
    exiled="exiled banished",
    cursed="cursed",
    alive="alive resurrected",
    recovered="healed cured",
    free="freed",
)
_OF_THINGS = _by_word(
    destroyed="destroyed destroys razed ruined wrecked sunk",
    abandoned="abandoned deserted",
    besieged="besieged",
    disbanded="disbanded",
)
# What someone does alone.
_UNDERGONE = _by_word(dead="die perish drown", destroyed="sink", recovered="recover")
_DONE = ("dead", "wounded", "destroyed")


def conditions(scene: Scene, clause: Clause, subject: int, *, holds: bool) -> Iterator[Statement]:
    """A death stays true in any tense. A wound in a note's past may have healed."""
    verb = clause.verb
    found: list[tuple[int, str | None]] = []
    if verb.lemma_ in ("be", "lie", "fall", "remain", "go"):
        qualities = [
            each for each in clause.parts("acomp", "advmod", "oprd") if not any(w.dep_ == "prep" for w in each.rights)
        ]
        found += [(subject, _condition(scene, subject, each.lower_)) for each in qualities]
    elif clause.is_passive:
        found.append((subject, _condition(scene, subject, verb.lower_)))
    elif (targets := clause.parts("dobj")) and verb.lemma_ != "die":
        values = [(each, _condition(scene, each, verb.lower_)) for each in objects(scene, targets[0])]
        found += [(each, value) for each, value in values if value in _DONE and not clause.parts("prt")]
    elif verb.lower_ == "passed" and verb.doc[verb.i + 1 : verb.i + 2].text == "away":
        is_alone = not any(each.lower_ in ("from", "into", "to", "down") for each in verb.subtree)
        found.append((subject, "dead" if is_alone and scene.kind(subject) == "CHARACTER" else None))
    elif verb.tag_ != "VBG" and not clause.parts("prt", "xcomp"):
        value = _UNDERGONE.get(verb.lemma_)
        is_apt = scene.kind(subject) == ("ITEM" if value == "destroyed" else "CHARACTER")
        found.append((subject, value if is_apt else None))
    for entity, value in found:
        is_dated = any(each.like_num or each.lower_ in ("once", "years", "ago", "as") for each in verb.subtree)
        if value and (holds or value in ("dead", "destroyed") or (value == "wounded" and not is_dated)):
            forms = shortened(clause.predicate, verb) if entity == subject and not clause.parts("agent") else ()
            if scene.is_story:
                forms = (each for each in forms if not any(word.text == "," for word in each))
            told = next(filter(None, (scene.text(each, subject) for each in forms)), None)
            text = f"{scene.name(entity)} {told or 'is ' + value}"
            yield stated(entity, "condition", value, text, clause.predicate if told else (verb,))


def _condition(scene: Scene, entity: int, word: str) -> str | None:
    return (_OF_PEOPLE if scene.kind(entity) == "CHARACTER" else _OF_THINGS).get(word)
