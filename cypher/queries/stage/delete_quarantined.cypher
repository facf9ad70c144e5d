// Deletes quarantined narration.
// $universe: its id
// $uids: its ids
UNWIND $uids AS uid
MATCH (held:Quarantined {universe: $universe, uid: uid}) USING INDEX held:Quarantined(universe, uid)
DELETE held
