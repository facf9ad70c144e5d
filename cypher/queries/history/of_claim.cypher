// A page of the commits that made, amended or ended a claim, newest first.
// $asks: views, each with a `claim` and the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  UNWIND COLLECT { <<versions(version, ask.claim)>> RETURN version } + COLLECT {
    MATCH (ending:Ending) USING INDEX ending:Ending(universe, claim)
    WHERE ending.universe = ask.universe AND ending.claim = ask.claim
    RETURN ending
  } AS record
  UNWIND [record.since, record.until] AS number
  WITH DISTINCT ask, number WHERE number <= ask.head
  MATCH (commit:Commit {universe: ask.universe, number: number})
  USING INDEX commit:Commit(universe, number)
  <<counted_page(commit, [-number])>>
}
RETURN ask.n AS n, total, rows
