import pytest

from graph.canon.claims import Event, Name, State
from graph.canon.entity import Entity
from graph.canon.records import CharacterRecord
from graph.contradictions.lives import LIVES, acts, lives

ALDRIC = Entity(CharacterRecord(uid="it"), (Name(uid="name", text="Aldric Vane"),), frozenset(), frozenset())


def told(text):
    claim = Event(subject="it", text=text)
    life = lives(claim, ALDRIC) if LIVES.passes(claim) else None
    return {True: "lives", False: "dies", None: "acts" if acts(claim, ALDRIC) else "nothing"}[life]


SENTENCES = {
    "dies": [
        *("Aldric Vane died.", "King Aldric was slain by a boar.", "Mira murdered Aldric in his bed.", "He drowned."),
        *("Died at the ford.", "On the third night, Aldric passed away.", "The death of Aldric", "ALDRIC IS DEAD!"),
        *("Aldric was killed by Will.", "Aldric fell in battle at the ford.", "Aldric was stabbed to death."),
        *("Aldric succumbed to his wounds.", "Mira ran Aldric through, killing him.", "Aldric breathed his last."),
        *("The guards hanged Aldric.", "Aldric fell from the wall and died.", "Aldric died, and nobody said a word."),
    ],
    "lives": [
        "Aldric rose from the grave.",
        "The priest resurrected Aldric.",
        "Aldric faked his own death.",
        "Mira calls Aldric back from the dead.",
    ],
    "acts": [
        *(
            "Aldric killed Mira Vane.",
            "Aldric drowned the kittens.",
            "Aldric nearly killed a boar.",
            "Aldric visited a tomb.",
        ),
        *("Aldric and Mira fought.", "Mira and Aldric sailed.", "Aldric was seen at the market.", "He lit the beacon."),
        *("Aldric, the old smith, forged a sword.", "The party met Aldric.", "On day 12 Aldric gave a speech."),
        *("Aldric had dinner with Mira.", "Aldric was at the feast.", "Aldric is attacking the gate."),
        *("Mira and Aldric break into a mill.", "Aldric and the miller ride to town.", "Aldric has stolen a pig."),
        *("The next day Aldric buys bread.", "Aldric said that it ended long ago.", "Aldric succumbed to greed."),
        "At dawn Aldric stabbed the guard, killing him.",
    ],
    "nothing": [
        *("Aldric's son died.", "Mira killed Aldric's horse.", "Rumour says Aldric died.", "Aldric is dead tired."),
        *(
            "The man who knew Aldric fled.",
            "Aldric’s body was found.",
            "A statue of Aldric fell.",
            "Aldric lay in state.",
        ),
        *(
            "In a dream, Aldric spoke.",
            "Years ago Aldric built a mill.",
            "The funeral was held.",
            "Aldric didn't come.",
        ),
        *("Mira Vane spoke.", "Mira read a letter written by Aldric.", "Aldric's ghost howled.", "Aldric was mourned."),
        *("Aldric was sentenced to death.", "Aldric and his wife are buried in a crypt.", "Aldric inspired a song."),
    ],
}


@pytest.mark.parametrize("meaning", SENTENCES)
def test_a_sentence_is_read_for_what_it_says_of_someone(meaning):
    assert {text: told(text) for text in SENTENCES[meaning]} == dict.fromkeys(SENTENCES[meaning], meaning)


def test_a_state_is_read_in_the_usual_spellings():
    states = {
        False: [
            "status=💀 Dead",
            "isalive=no",
            "is_dead=true",
            "health=past mending: she is dead",
            "fate=slain by a boar",
        ],
        True: ["alive=Yes", "dead=0", "condition=undead", "life_status=resurrected"],
        None: [
            "status=dead drunk",
            "status=not dead",
            "status=missing or dead",
            "condition=left for dead",
            "mood=dead",
        ],
    }
    for expected, pairs in states.items():
        for pair in pairs:
            claim = State(**dict(zip(("key", "value"), pair.split("="), strict=True)))
            assert (lives(claim, ALDRIC) if LIVES.passes(claim) else None) is expected, pair
