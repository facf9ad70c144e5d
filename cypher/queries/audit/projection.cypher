// The projection as it is stored: each identity, with the placements and relationships that leave it.
// $universe: its id
MATCH (entity:Identity) USING INDEX entity:Identity(universe, uid)
WHERE entity.universe = $universe AND entity.uid IS NOT NULL
RETURN labels(entity) AS labels, properties(entity) AS properties,
  [(entity)-[edge:!WAS_INSIDE&!DERIVES_FROM]->(other) | [type(edge), other.uid, properties(edge)]] AS edges
