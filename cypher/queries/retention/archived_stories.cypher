// The stories that were archived long enough ago, each with its scenes, the last first.
// $ask: a `universe`, the time `before` which, and the `first` and `last` id to look at
WITH $ask AS ask
MATCH (story:Story) USING INDEX story:Story(universe, uid)
WHERE story.universe = ask.universe AND story.uid >= ask.first AND story.uid + '' <= ask.last
  AND story.archived_at <= ask.before
RETURN story.uid AS place, story.uid AS uid, story.title AS title, 0 AS changes, COLLECT {
  MATCH (scene:Scene) USING INDEX scene:Scene(universe, story, serial)
  WHERE scene.universe = ask.universe AND scene.story = story.uid AND scene.serial IS NOT NULL
  RETURN scene.uid ORDER BY scene.serial DESC
} AS holders
ORDER BY place
