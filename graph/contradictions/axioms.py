"""The part of an axiom that a rule can check."""

from graph.canon.structures import Structure


class AxiomRule(Structure):
    most: int | None = None
