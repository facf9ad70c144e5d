// When a commit was made.
// $universe: its id
// $number: the commit's
MATCH (commit:Commit {universe: $universe, number: $number})
RETURN commit.created_at AS time
