"""The system of record: everything that reads or writes Neo4j."""
