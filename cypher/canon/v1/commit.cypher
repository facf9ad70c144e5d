// Numbers a commit. Readers are not given it until `lock` next runs.
// $universe: its id
// $commit: its properties
MATCH (universe:Universe {uid: $universe})
CREATE (commit:Commit)
SET commit = $commit, universe.latest = $commit.number, universe.latest_at = $commit.created_at
