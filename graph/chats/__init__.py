"""Finds where a chat client's messages are evidence already."""
