"""What is shared between universes and changes by plain edits: multiverses and archetypes."""
