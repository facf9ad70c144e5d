// The last of a scene's turns that has a ruling.
// $ask: a `universe` and a `scene`
WITH $ask AS ask
<<scene_turns(turn)>> AND turn.position IS NOT NULL AND turn.ruling IS NOT NULL
WITH turn ORDER BY turn.universe DESC, turn.source DESC, turn.position DESC LIMIT 1
RETURN properties(turn) AS turn
