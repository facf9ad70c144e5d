"""Text that is to go into a prompt: what it costs, how it is made harmless, and whether it is there already."""
