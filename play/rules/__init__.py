"""Game systems as data, and the engine that resolves checks and fights by them."""
