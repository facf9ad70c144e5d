// How many scenes of a story a view knows, and when the last turn of those was added. Archived ones do not count.
// $asks: views, each with a `story` that it knows
UNWIND $asks AS ask
CALL (ask) {
  UNWIND <<known_scenes(ask.story)>> AS scene
  WITH ask, scene WHERE scene.archived_at IS NULL
  WITH <<last_turn(scene)>> AS last
  RETURN count(*) AS scenes, max(last.created_at) AS last_played
}
RETURN ask.n AS n, scenes, last_played
