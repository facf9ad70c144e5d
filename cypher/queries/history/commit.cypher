// Commits by number.
// $asks: each with a `universe` and a `number`
UNWIND $asks AS ask
MATCH (commit:Commit {universe: ask.universe, number: ask.number})
USING INDEX commit:Commit(universe, number)
RETURN ask.n AS n, properties(commit) AS commit
