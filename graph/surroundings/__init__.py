"""What lies around entities in a view: neighbours, connections, comparisons, and who knows what."""
