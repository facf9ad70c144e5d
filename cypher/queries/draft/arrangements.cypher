// The visible plans or declarations of one kind. They are few beside claims, and are read whole.
// $asks: views, each with the kind as `key`
UNWIND $asks AS ask
MATCH (record:Arrangement) USING INDEX record:Arrangement(universe, kind)
WHERE record.universe = ask.universe AND record.kind = ask.key
WITH ask, CASE WHEN <<visible(record)>> THEN properties(record) END AS record WHERE record IS NOT NULL
RETURN ask.n AS n, [[record]] AS records
