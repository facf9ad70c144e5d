// Forgets a scene's stage.
// $universe: its id
// $scene: its id
MATCH (cache:StageCache {universe: $universe, scene: $scene}) USING INDEX cache:StageCache(universe, scene)
DELETE cache
