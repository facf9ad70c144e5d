"""The commands, by subject. A docstring here is the help that a user reads."""
