"""The Tracker: a language model reads evidence, and what it finds becomes a review."""
