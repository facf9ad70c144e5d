// The search entries of passages or turns.
// $universe: its id
// $passages: their ids
UNWIND $passages AS uid
MATCH (entry:SearchEntry) USING INDEX entry:SearchEntry(universe, uid, since)
WHERE entry.universe = $universe AND entry.uid = uid AND entry.since IS NOT NULL
RETURN entry.uid AS uid, entry.since AS since, entry.digest AS digest
