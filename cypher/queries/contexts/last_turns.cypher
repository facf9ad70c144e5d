// A scene's last turns, last first.
// $ask: a view, with a `scene` that it knows
// $rows: the most rows
WITH $ask AS ask
<<scene_turns(turn)>> AND turn.position IS NOT NULL
WITH turn ORDER BY turn.universe DESC, turn.source DESC, turn.position DESC LIMIT $rows
RETURN properties(turn) AS turn
