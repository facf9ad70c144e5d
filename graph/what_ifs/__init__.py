"""Changes that are tried out in a fork."""
