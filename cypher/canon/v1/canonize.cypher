// Opens records.
// $rows: each record's `labels` and `properties`, as its neomodel class gave them
UNWIND $rows AS row
CREATE (record:$(row.labels))
SET record = row.properties
