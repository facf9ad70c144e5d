"""Finds what carries the plot in a transcript, and writes recaps out."""
