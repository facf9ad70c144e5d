// Gives each new entity the node that its records, and the claims about it, point to.
// $universe: its id
// $rows: entity ids
UNWIND $rows AS uid
MERGE (:Identity {universe: $universe, uid: uid})
