// A page of runs of models, newest first.
// $asks: each with a `universe`, and the order and id `after` which it begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (run:ModelRun) USING INDEX run:ModelRun(universe, order, uid)
  WHERE run.universe = ask.universe AND run.order <= ask.after[0] AND run.uid IS NOT NULL
    AND [run.order, run.uid] < ask.after
  WITH run ORDER BY run.universe DESC, run.order DESC, run.uid DESC LIMIT $rows
  RETURN run
}
RETURN ask.n AS n, properties(run) AS run, [run.order, run.uid] AS place
