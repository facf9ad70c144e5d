// A page of what is inside an entity.
// $asks: views, each with a `parent`, an `orphan`, `by_age`, `descending` and the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  <<children(name)>>
  <<entity_page(name)>>
}
RETURN ask.n AS n, place, <<entity(uid)>> AS records
