"""Pruning of discarded material and derived data, by policy."""
