"""The prep sheet: one page for the next game, drawn from the rest of the co-pilot."""
