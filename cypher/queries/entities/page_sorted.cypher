// A page of the entities that a prefix, a state or another order selects.
// $asks: views, each with a filter, `by_age`, `descending` and the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  <<entities_wanted(name)>>
  <<entity_page(name)>>
}
RETURN ask.n AS n, place, <<entity(uid)>> AS records
