"""Story state: the meters, clocks, tracks and endings that a universe declares."""
