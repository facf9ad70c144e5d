// A story's last sealed ranges in the scenes that a view knows, last first, each with its summaries, newest first.
// $ask: a view, with a `story` that it knows, a `scene` or null for any, and `waiting` for only those not wrapped up
// $rows: the most rows
WITH $ask AS ask
MATCH (sealed:SealedRange) USING INDEX sealed:SealedRange(universe, story, serial)
WHERE sealed.universe = ask.universe AND sealed.story = ask.story AND sealed.serial IS NOT NULL AND CASE
  WHEN ask.waiting AND sealed.waiting IS NULL OR NOT coalesce(sealed.scene = ask.scene, true) THEN false
  ELSE true IN COLLECT {
    MATCH (scene:Scene {universe: ask.universe, uid: sealed.scene}) USING INDEX scene:Scene(universe, uid)
    RETURN (scene.archived_at IS NULL OR ask.waiting OR ask.scene IS NOT NULL) AND <<scene_open(scene)>>
  }
END
WITH ask, sealed ORDER BY sealed.universe DESC, sealed.story DESC, sealed.serial DESC LIMIT $rows
RETURN properties(sealed) AS sealed, COLLECT {
  MATCH (summary:Summary {universe: ask.universe, range: sealed.uid}) USING INDEX summary:Summary(universe, range)
  RETURN properties(summary) ORDER BY summary.revision DESC
} AS summaries
ORDER BY sealed.serial DESC, sealed.start DESC
