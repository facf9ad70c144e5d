// Forgets narration that has ended.
// $universe: its id
// $scene: its id
MATCH (telling:Telling {universe: $universe, scene: $scene}) USING INDEX telling:Telling(universe, scene)
DELETE telling
