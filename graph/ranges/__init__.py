"""Sealed ranges of turns: their summaries, and the reviews of what happened in them."""
