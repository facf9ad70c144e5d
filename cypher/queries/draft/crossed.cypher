// The names, placements and relationships that begin, end or are revealed between two story times.
// $asks: views, each with the instants `after` and `through`
UNWIND $asks AS ask
CALL (ask) {
  MATCH (record:Record) USING INDEX record:Record(universe, moment)
  WHERE record.universe = ask.universe AND record.moment > ask.after AND record.moment + 0 <= ask.through
    AND record.kind IN ['NAME', 'PLACEMENT', 'RELATIONSHIP', 'ENDING']
  RETURN coalesce(record.claim, record.uid) AS uid
  UNION
  MATCH (record:Record) USING INDEX record:Record(universe, ends)
  WHERE record.universe = ask.universe AND record.ends > ask.after AND record.ends + 0 <= ask.through
  RETURN record.uid AS uid
  UNION
  MATCH (record:Record) USING INDEX record:Record(universe, latest)
  WHERE record.universe = ask.universe AND record.latest > ask.after
    AND any(told IN record.told_at WHERE ask.after < told <= ask.through)
  RETURN record.uid AS uid
}
<<versions(claim, uid)>> AND <<live(claim)>> AND claim.kind IN ['NAME', 'PLACEMENT', 'RELATIONSHIP']
RETURN ask.n AS n, [<<with_endings(claim)>>] AS records
