// Deletes a multiverse and returns the names of the universes that it held, for the caller to roll back
// if there were any. Deleted universes do not count, and come back in no multiverse.
// $uid: its id
MATCH (multiverse:Multiverse {uid: $uid})
WITH multiverse, [(multiverse)-[:HAS_UNIVERSE]->(held) WHERE held.deleted_at IS NULL | held.name] AS universes
DETACH DELETE multiverse
RETURN universes
