// entities_wanted(@name): matches the chief name of each entity that passes the ask's filter. With a `prefix`,
// it has a name beginning so; with a `state_slot`, that slot is filled, with the `state_value` if there is one.
CALL (ask) {
  MATCH (_any:Name) USING INDEX _any:Name(universe, sort)
  WHERE _any.universe = CASE WHEN ask.prefix IS NULL THEN ask.universe END AND _any.sort IS NOT NULL
  RETURN _any AS _called
  UNION ALL
  MATCH (_keyed:Name) USING INDEX _keyed:Name(universe, key)
  WHERE _keyed.universe = ask.universe AND _keyed.key STARTS WITH ask.key_prefix
  RETURN _keyed AS _called
  UNION ALL
  MATCH (_spelt:Name) USING INDEX _spelt:Name(universe, sort)
  WHERE _spelt.universe = ask.universe AND _spelt.sort STARTS WITH ask.prefix
  RETURN _spelt AS _called
}
WITH DISTINCT ask, CASE
  WHEN _called.retconned OR NOT <<known(_called)>> THEN null
  WHEN ask.prefix IS NULL OR NOT <<ended(_called)>> OR <<chief_name(_called)>> THEN _called.subject
END AS _uid
WITH ask, CASE
  WHEN _uid IS NULL OR NOT <<entity_wanted(_uid)>> THEN null
  WHEN ask.state_slot IS NULL THEN _uid
  WHEN any(_state IN COLLECT { <<last_in_slot(_last, _uid + ask.state_slot)>> RETURN _last }
    WHERE coalesce(toLower(_state.value) = toLower(ask.state_value), true) AND NOT <<ended(_state)>>) THEN _uid
END AS _uid
<<named(@name, _uid)>>
