"""The plans of arcs."""
