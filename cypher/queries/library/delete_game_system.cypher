// Deletes a game system.
// $uid: its id
MATCH (system:GameSystem {uid: $uid}) USING INDEX system:GameSystem(uid)
DELETE system
