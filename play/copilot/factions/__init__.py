"""What factions do off-screen."""
