"""Assembles the canon that a prompt needs, within a budget."""
