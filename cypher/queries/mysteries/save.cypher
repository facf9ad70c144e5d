// Stores one mystery, new or changed.
// $node: all its properties
MERGE (node:Mystery {universe: $node.universe, uid: $node.uid})
SET node = $node
