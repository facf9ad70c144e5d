"""Recaps that were kept."""
