"""Play through a chat client, which sends its whole prompt each time and never says which chat it is."""
