"""Mysteries and their clues."""
