// Deletes one outline. What it put in canon stays.
// $universe: its universe's id
// $uid: its id
MATCH (node:Outline {universe: $universe, uid: $uid}) USING INDEX node:Outline(universe, uid)
DELETE node
