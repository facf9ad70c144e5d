"""Arcs: drafted from canon, checked against it, and adopted a step at a time."""
