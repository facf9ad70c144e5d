// Entities by id. The id of a merged duplicate brings its tombstone and the survivor.
// $asks: views, each with a `uid`
UNWIND $asks AS ask
<<versions(record, ask.uid)>> AND <<live(record)>> AND record:EntityRecord
WITH ask, record, coalesce(record.merged_into, record.uid) AS uid
WITH ask, <<entity(uid)>> AS records, CASE WHEN uid <> record.uid THEN properties(record) END AS tombstone
RETURN collect({n: ask.n, records: records, tombstone: tombstone}) AS packed
