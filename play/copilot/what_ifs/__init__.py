"""Tries a change in a fork, and says what follows from it."""
