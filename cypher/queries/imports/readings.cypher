// For the files that were read to the end, the reviews that came of them.
// $universe: its id
// $digests: of the files' texts
UNWIND $digests AS digest
MATCH (reading:Reading)-[:CANON_READ]->(source:Source {universe: $universe, digest: digest})
USING INDEX source:Source(universe, digest)
RETURN digest, properties(reading) AS reading
