// Opens the last of a commit's records, numbers it, and draws its edges: for most commits, all that is written to canon.
// Readers are not given it until `lock` next runs.
// $universe: its id
// $commit: its number
// $properties: all that its node has
// $rows: each record's `labels` and `properties`
// $drawn: the `subject`, `object`, `type` and `properties` of each new edge of the projection
MATCH (universe:Universe {uid: $universe})
CREATE (commit:Commit)
SET commit = $properties, universe.latest = $commit, universe.latest_at = $properties.created_at
WITH commit
CALL () { <<opened()>> }
CALL () { <<drawn()>> }
<<linked()>>
