// A universe's runs of models, newest first.
// $universe: its id
// $before: they are earlier in order than this
// $rows: the most rows
MATCH (run:ModelRun) USING INDEX run:ModelRun(universe, order, uid)
WHERE run.universe = $universe AND run.order < $before AND run.uid IS NOT NULL
WITH run ORDER BY run.universe DESC, run.order DESC, run.uid DESC LIMIT $rows
RETURN properties(run) AS run
