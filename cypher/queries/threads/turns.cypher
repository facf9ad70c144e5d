// What was said in a scene, in order, without table talk, rulings or the system's notices.
// $asks: views, each with a `scene` that it knows and the position to `start` from
// $longest: how many characters to take of a turn
UNWIND $asks AS ask
RETURN ask.n AS n, COLLECT {
  <<scene_turns(turn)>> AND turn.position >= ask.start
    AND turn.speaker <> 'SYSTEM' AND NOT coalesce(turn.kind, '') IN ['TABLE_TALK', 'RULING']
  RETURN [turn.uid, turn.position, turn.speaker, turn.entity, left(turn.text, $longest)] ORDER BY turn.position
} AS turns
