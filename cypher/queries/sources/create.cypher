// Stores a source.
// $source: its properties
CREATE (source:Source)
SET source = $source
