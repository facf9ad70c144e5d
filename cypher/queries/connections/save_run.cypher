// Stores a model's run, as it begins or as it ends.
// $run: its properties
MERGE (run:ModelRun {universe: $run.universe, order: $run.order, uid: $run.uid})
SET run = $run
