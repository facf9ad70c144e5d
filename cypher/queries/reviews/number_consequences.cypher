// Numbers the review of a commit's consequences. Taking the lock again would publish a commit that is not yet whole.
// $universe: its id
// $commit: the number of the commit being made
MATCH (universe:Universe {uid: $universe})
MATCH (commit:Commit {universe: $universe, number: $commit}) USING INDEX commit:Commit(universe, number)
SET universe.serial = universe.serial + 1
SET commit.consequences = universe.serial
RETURN universe.serial AS serial
