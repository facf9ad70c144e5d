// Stores a summary, in place of any with its id.
// $summary: all its properties
MERGE (summary:Summary {universe: $summary.universe, uid: $summary.uid})
SET summary = $summary
