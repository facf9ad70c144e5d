"""Dice notation: reading it, rolling it, and what to expect of it."""
