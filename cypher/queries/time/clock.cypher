// What it takes to tell the time at a commit: the clock that it left, the clock's setting, and the calendar.
// $asks: each with a `universe` and a `head`
UNWIND $asks AS ask
MATCH (commit:Commit {universe: ask.universe, number: ask.head}) USING INDEX commit:Commit(universe, number)
RETURN ask.n AS n, commit.clock AS committed, COLLECT {
  UNWIND ['clock', 'timekeeping'] AS uid
  CALL (ask, uid) {
    MATCH (record:Record) USING INDEX record:Record(universe, uid, since)
    WHERE record.universe = ask.universe AND record.uid = uid AND record.since <= ask.head
    RETURN record ORDER BY record.universe DESC, record.uid DESC, record.since DESC LIMIT 1
  }
  WITH record WHERE <<live(record)>>
  RETURN properties(record)
} AS records
