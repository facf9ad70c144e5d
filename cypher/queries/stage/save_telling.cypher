// Stores narration as far as it has come.
// $telling: all its properties
MERGE (telling:Telling {universe: $telling.universe, scene: $telling.scene})
SET telling = $telling
