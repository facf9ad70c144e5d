// A page of runs, newest first, without their long lists of passages.
// $asks: each with a `universe`, the `source` and `is_replay` to keep to, if any, and the place `after` which it begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (run:TrackerRun) USING INDEX run:TrackerRun(universe, uid)
  WHERE run.universe = ask.universe AND run.uid IS NOT NULL
    AND coalesce(run.source = ask.source, true) AND coalesce(run.is_replay = ask.is_replay, true)
  WITH ask, run{.*, passages: []} AS shown, [-run.number, -run.position] AS place
  <<counted_page(shown, place)>>
}
RETURN ask.n AS n, total, rows
