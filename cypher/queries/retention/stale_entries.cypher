// The search entries that no view can find: of a passage or turn that is gone, or of a turn before it was edited.
// Those of closed records are not among them, since a search of the past finds those.
// $universe: its id
MATCH (entry:SearchEntry) USING INDEX entry:SearchEntry(universe, digest)
WHERE entry.universe = $universe AND entry.digest IS NOT NULL AND entry.source IS NOT NULL
  AND NOT EXISTS {
    MATCH (passage:Passage {universe: $universe, uid: entry.uid}) USING INDEX passage:Passage(universe, uid)
    WHERE coalesce(passage.serial, 0) <= entry.since
  }
RETURN entry.uid AS uid, entry.since AS since, entry.digest AS digest
