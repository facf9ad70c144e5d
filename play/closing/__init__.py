"""Wraps sealed ranges up: a summary, memories, and a review."""
