// Stores a sealed range, new or wrapped up.
// $sealed: all its properties
MERGE (sealed:SealedRange {universe: $sealed.universe, uid: $sealed.uid})
SET sealed = $sealed
