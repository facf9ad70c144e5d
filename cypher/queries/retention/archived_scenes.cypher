// The scenes that were themselves archived long enough ago.
// $ask: a `universe`, the time `before` which, and the `first` and `last` id to look at
WITH $ask AS ask
MATCH (scene:Scene) USING INDEX scene:Scene(universe, uid)
WHERE scene.universe = ask.universe AND scene.uid >= ask.first AND scene.uid + '' <= ask.last
  AND scene.archived_at <= ask.before
RETURN scene.uid AS place, scene.uid AS uid, scene.title AS title, [scene.uid] AS holders, 0 AS changes
ORDER BY place
