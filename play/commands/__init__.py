"""The commands that begin with a slash. Every client sends them as it does any other words."""
