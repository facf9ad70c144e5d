"""Commits, and what changed between them."""
