// What keeps a turn from being edited: a record, open or closed, or a change that was committed or may yet be.
// Any such change was staged after the turn was last written.
// $ask: a view with the turn's `uid`
WITH $ask AS ask
MATCH (turn:Turn {universe: ask.universe, uid: ask.uid}) USING INDEX turn:Turn(universe, uid)
WITH ask, turn, [turn.uid] AS turns, turn.serial AS written
CALL (ask, turns, written) {
  <<citing_changes(review, change, turns, written)>>
  RETURN count(CASE WHEN change.status = 'COMMITTED' THEN true END) AS committed,
    collect(DISTINCT CASE WHEN review.status = 'OPEN' THEN review.title END) AS reviews
}
RETURN committed > 0 OR EXISTS { (turn)<-[:SUPPORTED_BY]-() } AS by_canon, reviews
