"""Finds claims that cannot both hold, and offers the ways out."""
