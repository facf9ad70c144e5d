// A universe's commits: each one's number, its seal, and whether its review is there.
// $universe: its id
MATCH (commit:Commit) USING INDEX commit:Commit(universe, number)
WHERE commit.universe = $universe AND commit.number IS NOT NULL
RETURN commit.number AS number, commit.seal AS seal, EXISTS { (:Review {uid: commit.review}) } AS has_review
