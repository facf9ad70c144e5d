"""Tells what is said at a table about the game from what happens in it, with no language model."""
