// Every source of a universe, oldest first, with who may read it and how its file was last read.
// $ask: the keeper's view
WITH $ask AS ask
MATCH (source:Source) USING INDEX source:Source(universe, number)
WHERE source.universe = ask.universe AND source.number IS NOT NULL
RETURN properties(source) AS source, <<source_audience(source)>> AS audience,
  head(COLLECT { MATCH (reading)-[:CANON_READ]->(source) RETURN properties(reading) }) AS reading
ORDER BY source.number
