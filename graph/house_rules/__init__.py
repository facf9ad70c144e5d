"""House rules: where a table departs from its game system."""
