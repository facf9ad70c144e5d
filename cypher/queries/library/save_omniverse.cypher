// Edits the omniverse.
// $omniverse: all its properties
MATCH (omniverse:Omniverse {uid: 'omniverse'})
SET omniverse = $omniverse
