// Deletes the node of a universe that has been emptied.
// $universe: its id
MATCH (universe:Universe {uid: $universe})
DETACH DELETE universe
