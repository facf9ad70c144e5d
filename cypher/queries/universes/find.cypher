// A universe by id or name, with what it takes to tell the time at its head. Of deleted ones with one name, the last deleted.
// $asks: each with a `uid`, a name's `key`, whether it is `deleted`, and the `only` id that may answer, if any
UNWIND $asks AS ask
CALL (ask) {
  MATCH (universe:Universe {uid: ask.uid}) RETURN universe, 0 AS preference
  UNION ALL
  MATCH (universe:Universe {key: ask.key}) RETURN universe, 1 AS preference
  UNION ALL
  MATCH (universe:Universe {sort: CASE WHEN ask.deleted THEN ask.key END}) RETURN universe, 1 AS preference
}
WITH ask, universe, preference
WHERE (universe.deleted_at IS NOT NULL) = ask.deleted AND coalesce(universe.uid = ask.only, true)
  AND universe.hidden_by IS NULL
CALL (universe) {
  WITH {universe: universe.uid, head: universe.head} AS ask
  MATCH (commit:Commit {universe: ask.universe, number: ask.head}) USING INDEX commit:Commit(universe, number)
  RETURN collect({committed: commit.clock, records: <<timepieces()>>}) AS clocks
}
RETURN ask.n AS n, properties(universe) AS universe, clocks
ORDER BY preference, universe.deleted_at DESC
