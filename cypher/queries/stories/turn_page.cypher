// A page of a scene's turns, in order.
// $asks: views, each with a `scene` that it knows and the position `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  <<scene_turns(turn)>> AND turn.position > ask.after
  RETURN turn ORDER BY turn.universe, turn.source, turn.position LIMIT $rows
}
RETURN ask.n AS n, [turn.position] AS place, properties(turn) AS turn
