// Deletes stories whose scenes are gone.
// $universe: its id
// $rows: their ids
UNWIND $rows AS uid
MATCH (story:Story {universe: $universe, uid: uid}) USING INDEX story:Story(universe, uid)
DELETE story
