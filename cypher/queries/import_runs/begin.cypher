// Starts an import's record, over that of an earlier import with the same key.
// $run: its properties
MERGE (run:ImportRun {universe: $run.universe, uid: $run.uid})
SET run = $run
SET run.started_at = datetime(), run.updated_at = datetime()
