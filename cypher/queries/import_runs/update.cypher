// Records where an import has got to, unless a later one has taken its key.
// $universe: its id
// $uid: the run's key
// $attempt: the import
// $properties: those to set
MATCH (run:ImportRun {universe: $universe, uid: $uid})
USING INDEX run:ImportRun(universe, uid)
WHERE run.attempt = $attempt
SET run += $properties, run.updated_at = datetime()
