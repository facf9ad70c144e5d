"""Mutations, by subject."""
