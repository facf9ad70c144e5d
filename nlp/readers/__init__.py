"""Files as passages that a reader can find again."""
