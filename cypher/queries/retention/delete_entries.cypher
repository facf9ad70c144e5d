// Deletes search entries. It first locks the bookmark that whoever adds entries must move, so that no entry can come
// to need an embedding between this transaction's finding it unused and deleting it.
// $universe: its id
// $reader: the bookmark's
// $rows: each entry's `uid` and `since`
OPTIONAL MATCH (bookmark:SearchBookmark {universe: $universe, reader: $reader})
USING INDEX bookmark:SearchBookmark(universe, reader)
SET bookmark.commit = bookmark.commit
WITH count(*) AS locked
UNWIND $rows AS row
MATCH (entry:SearchEntry {universe: $universe, uid: row.uid, since: row.since})
USING INDEX entry:SearchEntry(universe, uid, since)
DELETE entry
RETURN count(*) AS deleted
