// Every story time that a universe's open records and its scenes were given, once.
// $ask: a view, with the ids of the records to go `without`
WITH $ask AS ask
CALL (ask) {
  MATCH (record:Record) USING INDEX record:Record(universe, latest)
  WHERE record.universe = ask.universe AND record.latest IS NOT NULL
  RETURN record
  UNION ALL
  MATCH (record:Record) USING INDEX record:Record(universe, ends)
  WHERE record.universe = ask.universe AND record.ends IS NOT NULL
  RETURN record
  UNION ALL
  MATCH (record:Scene) USING INDEX record:Scene(universe, uid)
  WHERE record.universe = ask.universe AND record.uid IS NOT NULL
  RETURN record
}
WITH record WHERE coalesce(<<live(record)>>, true) AND NOT record.uid IN ask.without
UNWIND [[record.moment, record.precision], [record.ends, record.ends_precision]]
  + [told IN range(0, size(coalesce(record.told_to, [])) - 1) | [record.told_at[told], record.told_precision[told]]] AS time
WITH DISTINCT time WHERE time[1] <> ''
RETURN time[0] AS start, time[1] AS precision ORDER BY start
