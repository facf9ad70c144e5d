// Those of some entities in which anything was ever placed, in any view.
// $universe: its id
// $uids: the entities' ids
UNWIND $uids AS uid
MATCH (entity:Identity {universe: $universe, uid: uid})
WHERE EXISTS { (entity)<-[:WAS_INSIDE]-() }
RETURN collect(uid) AS uids
