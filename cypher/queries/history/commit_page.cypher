// A page of commits, newest first.
// $asks: views, each with the number `before` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (commit:Commit) USING INDEX commit:Commit(universe, number)
  WHERE commit.universe = ask.universe AND commit.number < CASE WHEN ask.before > ask.head THEN ask.head + 1 ELSE ask.before END
  RETURN commit ORDER BY commit.universe DESC, commit.number DESC LIMIT $rows
}
RETURN ask.n AS n, [commit.number] AS place, properties(commit) AS commit
