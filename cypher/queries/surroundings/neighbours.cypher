// For each of some entities, those that its ties lead on to, by the oldest tie. A hub is read only that far.
// $ask: a view with the `uids` to start from, and which ties to follow
// $rows: the most neighbours of each
WITH $ask AS ask
UNWIND ask.uids AS uid
CALL (ask, uid) {
  CALL (ask, uid) {
    <<tied(claim, uid, other)>>
    RETURN DISTINCT other LIMIT $rows
  }
  RETURN collect(other) AS others
}
RETURN uid, others
