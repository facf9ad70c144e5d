// A page of archetypes by name.
// $asks: each with a `kind`, if any, and the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (archetype:Archetype)
  WHERE ask.kind IS NULL OR archetype.kind = ask.kind
  <<counted_page(archetype, [archetype.key])>>
}
RETURN ask.n AS n, total, rows
