// Stores an entry of the log, which grows with each batch of its run.
// $pruning: all its properties
MERGE (pruning:Pruning {universe: $pruning.universe, uid: $pruning.uid})
SET pruning = $pruning
