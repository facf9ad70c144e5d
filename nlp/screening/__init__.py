"""Holds back narration that gives away or contradicts a claim. Word lists and rules only, so it can run on a stream."""

from nlp.screening.screen import Screen
from nlp.screening.watched import Breach, Offence, Party, Watched

__all__ = ["Breach", "Offence", "Party", "Screen", "Watched"]
