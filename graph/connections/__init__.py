"""Saved connections to language models."""
