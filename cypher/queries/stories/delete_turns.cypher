// Deletes turns that nothing cites.
// $universe: its id
// $uids: theirs
UNWIND $uids AS uid
MATCH (turn:Turn {universe: $universe, uid: uid}) USING INDEX turn:Turn(universe, uid)
DELETE turn
