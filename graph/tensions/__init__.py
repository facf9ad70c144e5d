"""What the co-pilot reads to find where a world is under strain."""
