"""Questions in English: what they ask, and whether a sentence answers. No parser model is loaded."""
