"""What a faction wants."""

from graph.canon.structures import Structure


class Goal(Structure):
    priority: int | None = None
