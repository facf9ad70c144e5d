// Deletes a kept recap.
// $universe: its id
// $uid: the recap's
MATCH (recap:Recap {universe: $universe, uid: $uid}) USING INDEX recap:Recap(universe, uid)
WITH recap, recap.title AS title
DELETE recap
RETURN title
