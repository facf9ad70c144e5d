// Makes or edits a universe, and hangs it from its multiverse.
// $uid: its id
// $properties: those to set; null removes one
MERGE (universe:Universe {uid: $uid})
SET universe += $properties
WITH universe
CALL (universe) {
  MATCH ()-[outdated:HAS_UNIVERSE]->(universe)
  DELETE outdated
}
CALL (universe) {
  MATCH (multiverse:Multiverse {uid: universe.multiverse})
  CREATE (multiverse)-[:HAS_UNIVERSE]->(universe)
}
RETURN properties(universe) AS universe
