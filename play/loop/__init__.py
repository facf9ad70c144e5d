"""The scene loop: what a player types, what the engine rules, and what is told in answer."""
