// Of some sources and scenes, those that no record quotes, open or closed, each with its passages or turns.
// $universe: its id
// $holders: their ids
UNWIND $holders AS holder
CALL (holder) {
  MATCH (passage:Passage) USING INDEX passage:Passage(universe, source, position)
  WHERE passage.universe = $universe AND passage.source = holder AND passage.position IS NOT NULL
  RETURN collect(passage) AS passages
}
WITH holder, passages WHERE none(passage IN passages WHERE EXISTS { (passage)<-[:SUPPORTED_BY]-() })
RETURN holder, [passage IN passages | passage.uid] AS passages
