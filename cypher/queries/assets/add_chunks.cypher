// Stores chunks.
// $rows: the properties of each
UNWIND $rows AS row
CREATE (chunk:Chunk)
SET chunk = row
