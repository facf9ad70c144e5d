"""Analyses the graph of a view's relationships."""
