"""Canon as a lorebook: written out for SillyTavern, or tried against a text."""
