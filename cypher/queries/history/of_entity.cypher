// A page of the commits that changed an entity, a claim about it or such a claim's ending, newest first.
// $asks: views, each with an `entity` and the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (:Identity {universe: ask.universe, uid: ask.entity})<-[:ABOUT|DESCRIBES|MERGED_INTO]-(about)
  UNWIND [about] + COLLECT {
    MATCH (ending:Ending) USING INDEX ending:Ending(universe, claim)
    WHERE ending.universe = ask.universe AND ending.claim = about.uid
    RETURN ending
  } AS record
  UNWIND [record.since, record.until] AS number
  WITH DISTINCT ask, number WHERE number <= ask.head
  MATCH (commit:Commit {universe: ask.universe, number: number})
  USING INDEX commit:Commit(universe, number)
  <<counted_page(commit, [-number])>>
}
RETURN ask.n AS n, total, rows
