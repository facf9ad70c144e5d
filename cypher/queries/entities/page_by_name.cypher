// A page of all a view's entities, read in the order of the index on names.
// $asks: views, each with a filter and the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (name:Name) USING INDEX name:Name(universe, sort)
  WHERE name.universe = ask.universe AND name.sort >= coalesce(ask.after[0], '')
    AND (ask.after IS NULL OR [name.sort, name.subject] > ask.after)
  WITH ask, name ORDER BY name.universe, name.sort, name.subject
  WITH name, CASE WHEN <<chief_name(name)>> THEN <<entity_wanted(name.subject)>> END AS wanted WHERE wanted
  RETURN name LIMIT $rows
}
RETURN ask.n AS n, [name.sort, name.subject] AS place, <<entity(name.subject)>> AS records
