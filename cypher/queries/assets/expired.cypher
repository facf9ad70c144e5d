// The uploads, and the records of imports, that date from before a time.
// $universe: its id
// $before: the time
RETURN COLLECT {
  MATCH (upload:Asset) USING INDEX upload:Asset(universe, uid)
  WHERE upload.universe = $universe AND upload.uid STARTS WITH 'upl_' AND upload.created_at < $before
  RETURN upload.uid
} AS uploads, COLLECT {
  MATCH (run:ImportRun) USING INDEX run:ImportRun(universe, uid)
  WHERE run.universe = $universe AND run.uid > '' AND run.updated_at < $before
  RETURN run.uid
} AS runs
