"""Asks a language model what a window of text establishes, and holds its answer against the text."""
