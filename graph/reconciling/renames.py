"""Entities that have a better name among their aliases."""

from collections.abc import Iterator

from graph.canon.claims import Name
from graph.canon.entity import Entity
from graph.ids import digest
from graph.reconciling.findings import Concern, Finding, following
from graph.reconciling.forms import differ, form_of, short_forms
from graph.reconciling.survey import Survey
from nlp.names import occurs_in, words

_OFTEN, _TIMES_AS_OFTEN = 5, 3


def find_renames(survey: Survey) -> Iterator[Finding]:
    for entity in survey.entities.values():
        names = survey.open_names(entity)
        # One that has been renamed has the name that somebody chose.
        if len(names) < 2 or names[0] is not entity.names[0] or sum(not each.is_alias for each in entity.names) > 1:
            continue
        aliases = [each for each in names[1:] if survey.called(each.key) and not (each.date or each.end_date)]
        if found := _fuller(entity, aliases) or _more_used(survey, entity, aliases):
            alias, grounds = found
            details = following(alias, entity.names[0].audience_at(survey.now))
            change = {"renameEntity": {"entity": entity.uid, "name": alias.text, "details": details}}
            yield Finding(Concern.RENAME, (entity.uid, digest(alias.key)), change, grounds)


def _fuller(entity: Entity, aliases: list[Name]) -> tuple[Name, str] | None:
    """A given name or a family name gives way to both, and "the Inn" to the inn's name. A title adds nothing."""
    own = form_of(entity.name, entity.kind)
    forms = ((alias, form_of(str(alias.text), entity.kind)) for alias in aliases)
    fuller = [
        alias
        for alias, form in forms
        if len(own.words) == 1 < len(form.core)
        and not (form.tail or form.titles or differ(own, form))
        and own.words in short_forms(form, entity.kind)
        and not (entity.kind == "CHARACTER" and _is_an_epithet(alias, entity))
    ]
    if len(fuller) != 1 or not (entity.kind == "CHARACTER" or own.is_common):
        return None
    return fuller[0], f"Its alias “{fuller[0].text}” is the fuller form of “{entity.name}”."


def _is_an_epithet(alias: Name, entity: Entity) -> bool:
    """Nobody is "the Ansa Roe". And what a source puts before a name is mostly an office: "Herald Elandor"."""
    if alias.passages and not alias.key.startswith(f"{entity.names[0].key} "):
        return True
    wanted = f" the {alias.key} "
    return any(wanted in f" {' '.join(words(text))} " for text in (str(alias.text), *alias.quotes))


def _more_used(survey: Survey, entity: Entity, aliases: list[Name]) -> tuple[Name, str] | None:
    """Only in place of a name that extraction picked, and not for a short form of it."""
    if entity.names[0].confidence == 1 or not aliases:
        return None
    known = (each for each in survey.about.get(entity.uid, ()) if survey.is_known_with(each, entity.names[0]))
    quotes = {quote for claim in known for quote in claim.quotes}
    others = [each for each in aliases if not occurs_in(str(each.text), entity.name)]
    uses = {each.uid: {quote for quote in quotes if occurs_in(str(each.text), quote)} for each in others}
    best = max(others, key=lambda each: len(uses[each.uid]), default=None)
    # The alias may have the name in it.
    own = sum(occurs_in(entity.name, quote) for quote in quotes - (uses[best.uid] if best else set()))
    if best is None or len(uses[best.uid]) < max(_OFTEN, _TIMES_AS_OFTEN * own):
        return None
    return best, f"{len(uses[best.uid]):,} quotations about it say “{best.text}”, and {own:,} say “{entity.name}”."
