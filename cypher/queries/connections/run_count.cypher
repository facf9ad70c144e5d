// How many runs of models there have been.
// $asks: each with a `universe`
UNWIND $asks AS ask
CALL (ask) {
  MATCH (run:ModelRun) USING INDEX run:ModelRun(universe, order, uid)
  WHERE run.universe = ask.universe AND run.order IS NOT NULL AND run.uid IS NOT NULL
  RETURN count(run) AS total
}
RETURN ask.n AS n, total
