// Closes the open records under some ids. Nothing else about a record is ever written twice.
// $universe: its id
// $commit: the number of the commit being made
// $rows: each record's `uid` and `since`
UNWIND $rows AS row
MATCH (record:Record {universe: $universe, uid: row.uid, since: row.since})
USING INDEX record:Record(universe, uid, since)
SET record.until = $commit
