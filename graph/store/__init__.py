"""The driver, the base of the node classes, and migrations."""
