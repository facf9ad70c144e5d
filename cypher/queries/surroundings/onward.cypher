// The ties that lead on from one level of a search, each as its near end, its far end and its claim's order.
// $asks: views, each with the level's `uids`, and which ties to follow
// $rows: the most ties for each
UNWIND $asks AS ask
CALL (ask) {
  UNWIND ask.uids AS uid
  CALL (ask, uid) {
    <<tied(claim, uid, other)>>
    RETURN [uid, other, claim.order] AS tie
  }
  WITH tie LIMIT $rows
  RETURN collect(tie) AS ties
}
RETURN ask.n AS n, ties
