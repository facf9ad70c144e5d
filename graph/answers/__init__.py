"""Answers a question from what a view holds, with citations."""
