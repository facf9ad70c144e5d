// The current relationships of some types that any of some entities has, at either end.
// $asks: views, each with `uids`
// $types: the types of relationship
UNWIND $asks AS ask
CALL (ask) {
  UNWIND ask.uids AS uid
  MATCH (:Identity {universe: ask.universe, uid: uid})<-[:ABOUT]-(tie)
  WHERE tie.type IN $types
  RETURN DISTINCT tie
}
WITH ask, tie, <<visible_status(tie)>> AS status WHERE status = 'CURRENT'
RETURN ask.n AS n, properties(tie) AS tie
