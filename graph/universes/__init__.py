"""Universes, and the lock under which each is written."""
