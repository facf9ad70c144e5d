"""Finds entities, claims and passages by their words and their meaning."""
