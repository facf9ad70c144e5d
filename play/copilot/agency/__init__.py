"""Whether the players have room to choose: signs of railroading, stagnation and overload."""
