// The visible names that sort next to a key, read forwards and backwards. A misspelling leaves one end of
// a name intact, so its near spellings are among them, at a cost that does not grow with the world.
// $asks: views, each with a `key` and the key `backwards`
// $reach: how many names to take on each side
UNWIND $asks AS ask
CALL (ask) {
  MATCH (name:Name) USING INDEX name:Name(universe, key)
  WHERE name.universe = ask.universe AND name.key >= ask.key AND NOT name.retconned AND <<known(name)>>
  RETURN name ORDER BY name.universe, name.key LIMIT $reach
  UNION
  MATCH (name:Name) USING INDEX name:Name(universe, key)
  WHERE name.universe = ask.universe AND name.key < ask.key AND NOT name.retconned AND <<known(name)>>
  RETURN name ORDER BY name.universe DESC, name.key DESC LIMIT $reach
  UNION
  MATCH (name:Name) USING INDEX name:Name(universe, backwards)
  WHERE name.universe = ask.universe AND name.backwards >= ask.backwards AND NOT name.retconned AND <<known(name)>>
  RETURN name ORDER BY name.universe, name.backwards LIMIT $reach
  UNION
  MATCH (name:Name) USING INDEX name:Name(universe, backwards)
  WHERE name.universe = ask.universe AND name.backwards < ask.backwards AND NOT name.retconned AND <<known(name)>>
  RETURN name ORDER BY name.universe DESC, name.backwards DESC LIMIT $reach
}
RETURN ask.n AS n, name.subject AS uid, name.key AS key
