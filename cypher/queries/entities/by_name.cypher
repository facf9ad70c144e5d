// The entities that have, or had, a name with a key.
// $asks: views, each with a `key`
UNWIND $asks AS ask
CALL (ask) {
  MATCH (name:Name) USING INDEX name:Name(universe, key)
  WHERE name.universe = ask.universe AND name.key = ask.key AND NOT name.retconned AND <<known(name)>>
  RETURN DISTINCT name.subject AS uid
}
RETURN ask.n AS n, <<entity(uid)>> AS records
