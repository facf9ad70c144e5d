// A batch of a universe's records, open and closed, each with what its edges say.
// $universe: its id
// $uid: the id of the last record of the batch before
// $since: and its commit
// $rows: how many
MATCH (record:Record) USING INDEX record:Record(universe, uid, since)
WHERE record.universe = $universe AND record.uid >= $uid AND record.since IS NOT NULL
  AND (record.uid > $uid OR record.since > $since)
WITH record ORDER BY record.universe, record.uid, record.since LIMIT $rows
RETURN properties(record) AS record, labels(record) AS labels,
  [(record)-[edge]->(other) | [type(edge), other.uid]] AS edges,
  [(record)-[cites:SUPPORTED_BY]->(passage) WHERE NOT passage.text CONTAINS cites.quote | cites.quote] AS misquoted,
  NOT record:Placement OR record.object IS NULL OR EXISTS {
    (:Identity {universe: $universe, uid: record.subject})-[:WAS_INSIDE]->({uid: record.object})
  } AS was_inside
