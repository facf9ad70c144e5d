"""Personas: who a user plays as, and the one character that each is in a universe."""
