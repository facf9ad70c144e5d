"""Every Cypher statement."""
