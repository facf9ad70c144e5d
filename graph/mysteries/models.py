"""Its nodes, which draw no edges."""

from graph.outlines.models import Written


class Mystery(Written):
    """The plan of a mystery. Its clues are secret claims."""
