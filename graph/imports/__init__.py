"""Files become sources, and what they say becomes a review."""
