// The scenes that the viewer knows, and that are set in a span of story time, in the order they were made.
// $ask: a view, with the instants `start` and `end`, and a `story` if any
WITH $ask AS ask
MATCH (scene:Scene) USING INDEX scene:Scene(universe, uid)
WHERE scene.universe = ask.universe AND scene.uid IS NOT NULL
WITH scene, CASE
  WHEN ask.start <= scene.moment < ask.end AND coalesce(scene.story = ask.story, true) AND scene.archived_at IS NULL
  THEN <<scene_known(scene)>>
END AS known WHERE known
RETURN properties(scene) AS scene ORDER BY scene.serial
