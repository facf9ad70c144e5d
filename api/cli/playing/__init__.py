"""`canonry play`: choosing a story, and the table at which it is played."""
