// Stores one outline, new or changed.
// $node: all its properties
MERGE (node:Outline {universe: $node.universe, uid: $node.uid})
SET node = $node
