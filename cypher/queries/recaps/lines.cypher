// What was said in some scenes, in order, without the table talk.
// $asks: views, each with a `scene` that it knows and the position at which to `stop`
UNWIND $asks AS ask
CALL (ask) {
  <<scene_turns(turn)>> AND turn.position < ask.stop AND coalesce(turn.kind, '') <> 'TABLE_TALK'
  WITH turn ORDER BY turn.position
  RETURN collect([turn.uid, turn.position, turn.speaker, turn.kind, turn.entity, turn.text, turn.ruling]) AS turns
}
RETURN ask.n AS n, turns
