"""What factions want, and where that sets them against or beside each other."""
