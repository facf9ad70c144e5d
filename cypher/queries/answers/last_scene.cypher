// The scene that a view knows and that was played last. One without turns counts from when it was made, if it has a summary.
// $ask: a view
WITH $ask AS ask
MATCH (scene:Scene) USING INDEX scene:Scene(universe, key)
WHERE scene.universe = ask.universe AND scene.key IS NOT NULL AND scene.archived_at IS NULL
WITH ask, scene, <<scene_known(scene)>> AS known WHERE known
WITH scene, <<last_turn(scene)>> AS last
WHERE last IS NOT NULL OR scene.summary IS NOT NULL
RETURN scene.uid AS uid ORDER BY coalesce(last.created_at, scene.created_at) DESC, scene.serial DESC LIMIT 1
