// A view's current relationships of some types.
// $ask: a view, with the `types`
// $rows: the most rows
WITH $ask AS ask
MATCH (tie:Relationship) USING INDEX tie:Relationship(universe, order)
WHERE tie.universe = ask.universe AND tie.order IS NOT NULL
WITH tie, CASE WHEN tie.type IN ask.types THEN <<visible_status(tie)>> END AS status
WHERE status = 'CURRENT'
RETURN properties(tie) AS tie LIMIT $rows
