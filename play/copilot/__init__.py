"""The co-pilot, for people who run a table themselves. It advises, and never writes canon."""
