"""The client of any OpenAI-compatible endpoint."""
