// entities_wanted(@name): matches the chief name of each entity that passes the ask's filter.
// With a `prefix`, only of those that have a name beginning so; with a `parent`, only of its children.
CALL (ask) {
  WITH ask WHERE ask.prefix IS NULL AND ask.parent IS NULL
  MATCH (_any:Name) USING INDEX _any:Name(universe, sort)
  WHERE _any.universe = ask.universe AND _any.sort IS NOT NULL
  RETURN _any.subject AS _uid
  UNION
  MATCH (_keyed:Name) USING INDEX _keyed:Name(universe, key)
  WHERE _keyed.universe = ask.universe AND _keyed.key STARTS WITH ask.key_prefix
    AND NOT _keyed.retconned AND <<heard(_keyed)>> AND NOT <<ended(_keyed)>>
  RETURN _keyed.subject AS _uid
  UNION
  MATCH (_spelt:Name) USING INDEX _spelt:Name(universe, sort)
  WHERE _spelt.universe = ask.universe AND _spelt.sort STARTS WITH ask.prefix
    AND NOT _spelt.retconned AND <<heard(_spelt)>> AND NOT <<ended(_spelt)>>
  RETURN _spelt.subject AS _uid
  UNION
  MATCH (_placed:Placement) USING INDEX _placed:Placement(universe, object)
  WHERE _placed.universe = ask.universe AND _placed.object = ask.parent AND _placed.subject <> ask.orphan
    AND <<visible(_placed)>> AND <<status(_placed)>> = 'CURRENT'
  RETURN _placed.subject AS _uid
}
<<names(@name, _uid)>> AND <<chief_name(@name)>> AND <<entity_wanted(_uid)>>
