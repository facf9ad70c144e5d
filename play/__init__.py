"""The table: what happens in a game, as against what is canon."""
