// The last story time at which anything begins or is revealed.
// $asks: views, each with the ids of the records to go `without`
UNWIND $asks AS ask
CALL (ask) {
  MATCH (record:Record) USING INDEX record:Record(universe, latest)
  WHERE record.universe = ask.universe AND record.latest IS NOT NULL
    AND <<live(record)>> AND NOT coalesce(record.retconned, false) AND NOT record.uid IN ask.without
  RETURN record ORDER BY record.universe DESC, record.latest DESC LIMIT 1
}
RETURN ask.n AS n, record.latest AS latest
