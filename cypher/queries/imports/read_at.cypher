// When each of some sources was last read to the end.
// $universe: its id
// $sources: their ids
UNWIND $sources AS uid
MATCH (reading:Reading {universe: $universe, source: uid}) USING INDEX reading:Reading(universe, source)
RETURN uid, reading.created_at AS at
