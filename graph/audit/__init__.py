"""Checks that a universe keeps its invariants, and rebuilds what follows from its records."""
