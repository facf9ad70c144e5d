// Deletes an archetype and returns how many entities derived from it, for the caller to roll back if any did.
// $uid: its id
MATCH (archetype:Archetype {uid: $uid})
WITH archetype, COUNT { (archetype)<-[:DERIVES_FROM]-() } AS instances
DETACH DELETE archetype
RETURN instances
