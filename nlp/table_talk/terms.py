"""Names that belong to a game's rules, and not to its world."""

import regex

from nlp.extraction.cues import kind_of_noun, word_set
from nlp.names import name_key

_CLASSES = word_set(
    "artificer barbarian bard cleric druid fighter hexblade monk paladin ranger rogue sorcerer warlock wizard"
)
# With the peoples, languages and spells that many games share, where the word alone is written with a capital.
_TERMS = _CLASSES | word_set(
    """aasimar dragonborn dwarf elf firbolg genasi gnome goblin goliath halfling human kobold orc tabaxi tiefling
    abyssal celestial common draconic druidic dwarven dwarvish elven elvish gnomish infernal orcish primordial sylvan
    undercommon fey fiend undead darkvision tremorsense multiattack initiative inspiration cantrip counterspell
    druidcraft fireball firebolt goodberry hex polymorph prestidigitation revivify shillelagh thaumaturgy thunderwave
    acrobatics arcana athletics deception insight intimidation investigation perception persuasion stealth
    strength dexterity constitution intelligence wisdom charisma"""
)
# How the names of spells and feats begin, and how they end.
_FIRST = word_set("comprehend conjure cure detect disguise dispel eldritch healing inflict mage misty bardic")
_LAST = word_set("blast bolt missile missiles smite surge ray spray wounds mockery edition handbook maledict")
_BEFORE = r"(?i:cast(?:s|ing)?|spell(?: called)?|concentrating on|dispel(?:s|led)?)"
_AFTER = r"(?i:spell|cantrip|feat|check|class feature)"


def is_rules_term(name: str, text: str = "") -> bool:
    """`text` is where it was said, in which it may be cast or called a spell."""
    words = name_key(name).split()
    if not words:
        return False
    is_listed = all(each in _TERMS or each.removesuffix("s") in _TERMS or each == "half" for each in words)
    # As in "Monk's Defence", a feature is named for its class.
    is_feature = bool(regex.match(r"\w+['’]s ", name)) and words[0].removesuffix("s") in _CLASSES
    is_feature = is_feature and kind_of_noun(words[-1]) not in ("LOCATION", "FACTION")
    if is_listed or is_feature or (words[1:] and (words[0] in _FIRST or words[-1] in _LAST)):
        return True
    spelt = regex.escape(name)
    return regex.search(rf"\b{_BEFORE} {spelt}\b(?!['’])|\b{spelt} {_AFTER}\b", text) is not None
