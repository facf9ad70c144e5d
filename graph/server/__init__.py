"""Finding a Neo4j server: the user's own, or one that Canonry downloads and runs."""
