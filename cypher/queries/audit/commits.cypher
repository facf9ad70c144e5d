// The numbers of a universe's commits.
// $universe: its id
MATCH (commit:Commit) USING INDEX commit:Commit(universe, number)
WHERE commit.universe = $universe AND commit.number IS NOT NULL
RETURN collect(commit.number) AS numbers
