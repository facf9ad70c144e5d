// The game system with an id or a name. An id wins.
// $asks: each with a `uid` and a name's `key`
UNWIND $asks AS ask
CALL (ask) {
  MATCH (system:GameSystem {uid: ask.uid}) USING INDEX system:GameSystem(uid)
  RETURN system
  UNION
  MATCH (system:GameSystem {key: ask.key}) USING INDEX system:GameSystem(key)
  RETURN system
}
RETURN ask.n AS n, properties(system) AS system ORDER BY system.uid <> ask.uid
