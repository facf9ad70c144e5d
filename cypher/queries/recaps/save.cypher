// Stores a recap.
// $recap: all its properties
MERGE (recap:Recap {universe: $recap.universe, uid: $recap.uid})
SET recap = $recap
