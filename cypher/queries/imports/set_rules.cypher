// Gives the readings of some sources other rules.
// $universe: its id
// $sources: their ids
// $rules: as JSON
UNWIND $sources AS uid
MATCH (reading:Reading {universe: $universe, source: uid}) USING INDEX reading:Reading(universe, source)
SET reading.rules = $rules
