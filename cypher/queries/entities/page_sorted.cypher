// A page of the entities that a prefix, a parent or another order selects.
// $asks: views, each with a filter, `by_age`, `descending` and the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  <<entities_wanted(name)>>
  WITH ask, name.subject AS uid, CASE
    WHEN ask.by_age THEN head(COLLECT { <<names(first, name.subject)>> RETURN first.order ORDER BY first.order })
    ELSE name.sort
  END AS key
  WITH ask, uid, [key, uid] AS place
  WHERE ask.after IS NULL OR CASE WHEN ask.descending THEN place < ask.after ELSE place > ask.after END
  RETURN uid, place ORDER BY CASE WHEN ask.descending THEN place END DESC, place LIMIT $rows
}
RETURN ask.n AS n, place, <<entity(uid)>> AS records
