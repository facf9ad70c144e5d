// Waits, for at most an hour, until every index can be used.
CALL db.awaitIndexes(3600)
