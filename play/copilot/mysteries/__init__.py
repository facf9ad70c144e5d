"""Mysteries: clues as secrets, and whether the players can still solve them."""
