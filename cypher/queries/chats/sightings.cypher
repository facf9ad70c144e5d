// The scenes of a story and the imported chats that a view may read, which have most of some messages.
// It reads all their passages, so it is only for a history that the last turns do not account for.
// $ask: a view, with a `story` that it knows, the `format` of imported chats, and the messages' `openings` of `length`
// $rows: the most rows
WITH $ask AS ask
CALL (ask) {
  <<story_scenes(scene, ask.story)>> AND <<scene_open(scene)>>
  RETURN scene.uid AS uid
  UNION
  MATCH (source:Source) USING INDEX source:Source(universe, number)
  WHERE source.universe = ask.universe AND source.number IS NOT NULL AND source.format = ask.format
    AND source.removed_at IS NULL AND <<readable(source)>>
  RETURN source.uid AS uid
}
CALL (ask, uid) {
  MATCH (passage:Passage) USING INDEX passage:Passage(universe, source, position)
  WHERE passage.universe = ask.universe AND passage.source = uid AND passage.position >= 0
  WITH ask, passage, left(passage.text, ask.length) AS opening
  WHERE passage.withdrawn IS NULL AND opening IN ask.openings
  // A message that recurs says nothing of where the history stops, so each counts where it first occurs.
  WITH opening, min(passage.position) AS first
  RETURN count(opening) AS found, max(first) AS position
}
WITH uid, found, position WHERE found > 0
RETURN uid, position ORDER BY found DESC, uid LIMIT $rows
