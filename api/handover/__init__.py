"""How a command hands its operations to a server that is running on the same home."""
