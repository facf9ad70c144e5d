// A summary by id.
// $universe: its id
// $uid: the summary's
MATCH (summary:Summary {universe: $universe, uid: $uid}) USING INDEX summary:Summary(universe, uid)
RETURN properties(summary) AS summary
