// opened(): opens the records in $rows, each with its `labels` and `properties` as its neomodel class gave them.
UNWIND $rows AS row
CREATE (record:$(row.labels))
SET record = row.properties
