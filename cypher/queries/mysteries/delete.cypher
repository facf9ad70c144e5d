// Deletes one mystery. What it put in canon stays.
// $universe: its universe's id
// $uid: its id
MATCH (node:Mystery {universe: $universe, uid: $uid}) USING INDEX node:Mystery(universe, uid)
DELETE node
