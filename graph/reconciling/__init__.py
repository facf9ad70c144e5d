"""Looks over a universe for duplicates and contradictions, and proposes how to mend them."""
