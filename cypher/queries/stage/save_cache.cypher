// Stores a scene's stage.
// $cache: all its properties
MERGE (cache:StageCache {universe: $cache.universe, scene: $cache.scene})
SET cache = $cache
