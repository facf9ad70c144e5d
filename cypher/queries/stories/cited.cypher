// What rests on some turns: whether a record or a committed change does, and the open changes that quote them.
// Any such change was staged after the turns were last written.
// $ask: a view with the `turns`' ids and the serial at which the first of them was `written`
WITH $ask AS ask
WITH ask, ask.turns AS turns, ask.written AS written
CALL (ask, turns, written) {
  <<citing_changes(review, change, turns, written)>>
  RETURN count(CASE WHEN change.status = 'COMMITTED' THEN true END) AS committed,
    collect(CASE WHEN review.status = 'OPEN' AND change.status = 'OPEN' THEN [review.uid, change.uid] END) AS open
}
RETURN open, committed > 0 OR true IN COLLECT {
  UNWIND turns AS uid
  MATCH (turn:Turn {universe: ask.universe, uid: uid}) USING INDEX turn:Turn(universe, uid)
  RETURN EXISTS { (turn)<-[:SUPPORTED_BY]-() }
} AS by_canon
