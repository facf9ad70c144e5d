// Numbers a commit, and draws the edges of the records that it opened. Readers are not given it until `lock` next runs.
// $universe: its id
// $commit: its number
// $properties: all that its node has
MATCH (universe:Universe {uid: $universe})
CREATE (commit:Commit)
SET commit = $properties, universe.latest = $commit, universe.latest_at = $properties.created_at
<<linked()>>
