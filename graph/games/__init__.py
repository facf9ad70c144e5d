"""Games as they were recorded at a table."""
