"""Finds entities, claims, passages and turns by their words and their meaning."""
