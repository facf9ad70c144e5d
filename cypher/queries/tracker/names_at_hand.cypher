// The visible names that a text may use: those with one of some keys, and a few that begin or end with a word.
// $ask: a view
// $keys: of every short run of words in the text
// $parts: each with a word as it would begin a `key`, and as it would begin one read `backwards`
WITH $ask AS ask
CALL (ask) {
  UNWIND $keys AS key
  MATCH (name:Name) USING INDEX name:Name(universe, key)
  WHERE name.universe = ask.universe AND name.key = key AND NOT name.retconned AND <<known(name)>>
  RETURN name
  UNION
  UNWIND $parts AS part
  CALL (ask, part) {
    MATCH (name:Name) USING INDEX name:Name(universe, key)
    WHERE name.universe = ask.universe AND name.key STARTS WITH part.key AND NOT name.retconned AND <<known(name)>>
    RETURN name LIMIT 4
    UNION
    MATCH (name:Name) USING INDEX name:Name(universe, backwards)
    WHERE name.universe = ask.universe AND name.backwards STARTS WITH part.backwards
      AND NOT name.retconned AND <<known(name)>>
    RETURN name LIMIT 4
  }
  RETURN name
}
RETURN DISTINCT name.subject AS uid, name.key AS key
