// Stores changes, new or changed.
// $rows: all the properties of each
UNWIND $rows AS row
MERGE (change:Change {review: row.review, position: row.position})
SET change = row
