// The next records that have words of their own, each as its search entry.
// $universe: its id
// $commit: the commit to begin in
// $record: the id there to begin after
// $head: the last commit to take
// $rows: the most rows
MATCH (record:Record) USING INDEX record:Record(universe, since)
WHERE record.universe = $universe AND record.since >= $commit AND record.since + 0 <= $head
  AND (record.since > $commit OR record.uid > $record)
  AND coalesce(record.text, record.description) IS NOT NULL AND NOT coalesce(record.retconned, false)
WITH record ORDER BY record.universe, record.since, record.uid LIMIT $rows
RETURN coalesce(record.text, record.description) AS text, {commit: record.since, record: record.uid} AS bookmark,
  record {
    .universe, .uid, .since,
    target: CASE WHEN record:Name OR record:EntityRecord THEN 'ENTITIES' ELSE 'CLAIMS' END,
    finds: CASE WHEN record:Name THEN record.subject ELSE record.uid END,
    place: coalesce(record.order, record.since * 4294967296),
    is_name: record:Name
  } AS entry
