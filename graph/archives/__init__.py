"""Copies of universes: forks, archives and restores."""
