"""The graph as people see it in Neo4j Browser and Bloom."""
