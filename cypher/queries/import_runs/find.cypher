// An import's record, with the time by the clock that wrote it.
// $universe: its id
// $uid: the run's key
MATCH (run:ImportRun {universe: $universe, uid: $uid})
USING INDEX run:ImportRun(universe, uid)
RETURN properties(run) AS run, datetime() AS now
