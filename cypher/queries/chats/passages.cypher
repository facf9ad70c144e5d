// The passages of a source or a scene that the viewer was given, between two positions and in order.
// $universe: its id
// $source: its id
// $start: the first position
// $stop: the one after the last
MATCH (passage:Passage) USING INDEX passage:Passage(universe, source, position)
WHERE passage.universe = $universe AND passage.source = $source AND passage.position >= $start
  AND passage.position < $stop AND passage.withdrawn IS NULL
RETURN passage.locator AS locator, passage.text AS text, passage.speaker AS speaker, passage.voice AS voice,
  passage:Turn AS is_turn
ORDER BY passage.position
