// The characters whose role is PC, and those that players hold tokens for, by the ids that they had then.
// $ask: a view
WITH $ask AS ask
CALL (ask) {
  MATCH (token:Token {universe: ask.universe})
  WHERE token.role = 'PLAYER' AND token.revoked_at IS NULL
  UNWIND token.characters AS uid
  RETURN uid
  UNION
  MATCH (record:Record) USING INDEX record:Record(universe, since)
  WHERE record.universe = ask.universe AND record.since IS NOT NULL
  WITH record, CASE WHEN record.role = 'PC' THEN <<live(record)>> END AS is_played WHERE is_played
  RETURN record.uid AS uid
}
RETURN uid
