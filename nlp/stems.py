"""English words reduced to what their forms share."""

from functools import lru_cache

import Stemmer

# Stories are told in the past tense and asked about in the infinitive, which no suffix rule joins for these verbs.
# Forms that are as often another word (rose, bore, wound, ground, bit, lay, left) are not here.
_IRREGULAR = """
    arise arose arisen, awake awoke awoken, become became, begin began begun, bend bent, bite bitten, bleed bled,
    blow blew blown, break broke broken, breed bred, bring brought, build built, burn burnt, buy bought, catch caught,
    choose chose chosen, come came, creep crept, deal dealt, dig dug, draw drew drawn, dream dreamt, drink drank drunk,
    drive drove driven, dwell dwelt, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found,
    flee fled, fly flew flown, forbid forbade forbidden, forget forgot forgotten, forgive forgave forgiven,
    freeze froze frozen, get got gotten, give gave given, go goes went gone, grow grew grown, hang hung, hear heard,
    hide hid hidden, hold held, keep kept, kneel knelt, know knew known, lead led, leap leapt, learn learnt, lend lent,
    light lit, lose lost, make made, mean meant, meet met, pay paid, ride rode ridden, run ran, say said, see saw seen,
    seek sought, sell sold, send sent, shake shook shaken, shine shone, shoot shot, show shown, sing sang sung,
    sink sank sunk, sit sat, slay slew slain, sleep slept, speak spoke spoken, spend spent, stand stood,
    steal stole stolen, strike struck, swear swore sworn, swim swam swum, take took taken, teach taught,
    tear tore torn, tell told, think thought, throw threw thrown, understand understood, wake woke woken,
    wear wore worn, weave wove woven, weep wept, win won, write wrote written,
    child children, dwarf dwarves, elf elves, foot feet, goose geese, knife knives, man men, mouse mice,
    thief thieves, tooth teeth, wife wives, wolf wolves, woman women"""
_FORMS = {form: forms for forms in (tuple(each.split()) for each in _IRREGULAR.split(",")) for form in forms}


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    """Of a word in lower case, by Porter's rules, as the full-text index has it. Other scripts are left as they are."""
    # A stemmer keeps state while it works, so threads cannot share one.
    return str(Stemmer.Stemmer("porter", 0).stemWord(word)) if len(word) > 2 else word


def forms_of(word: str) -> tuple[str, ...]:
    """The word, and the forms of it that have another stem: "hiding" gives "hide", "hid" and "hidden" too."""
    return tuple(dict.fromkeys((word, *(_FORMS.get(word) or _BY_STEM.get(stem(word), ())))))


# Of the base form only: "founded" is no form of "find", nor "felled" of "fall".
_BY_STEM = {stem(forms[0]): forms for forms in _FORMS.values()}
