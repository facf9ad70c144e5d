// A batch of the records that were open at a view's commit, by id.
// $ask: the view
// $after: the id of the last record of the batch before
// $rows: how many
WITH $ask AS ask
MATCH (record:Record) USING INDEX record:Record(universe, uid, since)
WHERE record.universe = ask.universe AND record.uid > $after AND record.since IS NOT NULL AND <<live(record)>>
WITH record ORDER BY record.universe, record.uid, record.since LIMIT $rows
RETURN properties(record) AS record
