// How many runs of models a universe has had.
// $universe: its id
MATCH (run:ModelRun) USING INDEX run:ModelRun(universe, order, uid)
WHERE run.universe = $universe AND run.order IS NOT NULL AND run.uid IS NOT NULL
RETURN count(run) AS total
