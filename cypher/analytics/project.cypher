// Puts a network into the memory of Graph Data Science.
// Its nodes are numbers, read by one thread: no result then depends on ids or on the order of the store.
// $name: what to call the projection
// $ties: the two nodes, the weight and the length of each
UNWIND $ties AS tie
RETURN gds.graph.project(
  $name, tie[0], tie[1],
  {relationshipProperties: {weight: tie[2], length: tie[3]}},
  {undirectedRelationshipTypes: ['*'], readConcurrency: 1}
)
