// The entities that have been given a state under a key.
// $ask: a view, with the `key`
WITH $ask AS ask
MATCH (state:State) USING INDEX state:State(universe, key)
WHERE state.universe = ask.universe AND state.key = ask.key AND <<live(state)>> AND NOT state.retconned
WITH state.subject AS subject, min(state.order) AS first WHERE subject IS NOT NULL
RETURN subject ORDER BY first
