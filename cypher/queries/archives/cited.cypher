// The ids of the evidence that canon up to a commit refers to, and of the sources, scenes and stories that hold it.
// $universe: its id
// $head: the commit
MATCH (record:Record) USING INDEX record:Record(universe, since)
WHERE record.universe = $universe AND record.since <= $head
UNWIND CASE WHEN record:SourceAudience THEN [record.uid] ELSE record.passages END AS uid
WITH DISTINCT uid
OPTIONAL MATCH (passage:Passage {universe: $universe, uid: uid}) USING INDEX passage:Passage(universe, uid)
UNWIND [uid, passage.source, passage.story] AS cited
WITH DISTINCT cited WHERE cited IS NOT NULL
RETURN cited
