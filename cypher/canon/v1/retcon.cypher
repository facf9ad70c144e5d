// Records what declared each claim never true: the commit, and the claim put in its place if there is one.
// $universe: its id
// $commit: the number of the commit being made
// $rows: the ids of the claims that it retcons
WITH {universe: $universe, head: $commit} AS ask
MATCH (commit:Commit {universe: $universe, number: $commit})
UNWIND $rows AS uid
MATCH (claim:Record {universe: $universe, uid: uid, since: $commit})
USING INDEX claim:Record(universe, uid, since)
CREATE (commit)-[:RETCONS]->(claim)
WITH ask, claim
<<versions(replacement, claim.replaced_by)>> AND <<live(replacement)>>
CREATE (replacement)-[:RETCONS]->(claim)
