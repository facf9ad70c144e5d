// Makes or edits a multiverse.
// $multiverse: all its properties
MATCH (omniverse:Omniverse {uid: 'omniverse'})
MERGE (multiverse:Multiverse {uid: $multiverse.uid})
SET multiverse = $multiverse
MERGE (omniverse)-[:HAS_MULTIVERSE]->(multiverse)
