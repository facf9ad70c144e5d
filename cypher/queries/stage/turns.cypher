// The turns of scenes between two positions, in order.
// $asks: each with a `universe`, a `scene`, a `start`, the `stop` after the last, and `ruled` for only those with a ruling
UNWIND $asks AS ask
CALL (ask) {
  <<scene_turns(turn)>> AND turn.position >= ask.start AND turn.position < ask.stop
  WITH ask, turn WHERE turn.ruling IS NOT NULL OR NOT ask.ruled
  RETURN turn ORDER BY turn.position
}
RETURN ask.n AS n, properties(turn) AS turn
