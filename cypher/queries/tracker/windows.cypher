// The windows of runs, in order.
// $asks: each with a `universe` and a `run`
UNWIND $asks AS ask
MATCH (window:TrackerWindow) USING INDEX window:TrackerWindow(universe, run, position)
WHERE window.universe = ask.universe AND window.run = ask.run AND window.position IS NOT NULL
RETURN ask.n AS n, properties(window) AS window
ORDER BY window.position
