// Every name in a universe, for extraction to look for, each entity's own first.
// $ask: the keeper's view
WITH $ask AS ask
MATCH (name:Name) USING INDEX name:Name(universe, subject)
WHERE name.universe = ask.universe AND name.subject IS NOT NULL AND NOT name.retconned AND <<live(name)>>
CALL (ask, name) {
  <<versions(record, name.subject)>> AND <<live(record)>>
  RETURN record.kind AS kind
}
RETURN name.subject AS entity, kind, name.text AS text, name.secret AS secret ORDER BY name.rank DESC
