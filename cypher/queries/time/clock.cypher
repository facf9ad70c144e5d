// What it takes to tell the time at a commit: the clock that it left, the clock's setting, and the calendar.
// $asks: each with a `universe` and a `head`
UNWIND $asks AS ask
MATCH (commit:Commit {universe: ask.universe, number: ask.head}) USING INDEX commit:Commit(universe, number)
RETURN ask.n AS n, commit.clock AS committed, <<timepieces()>> AS records
