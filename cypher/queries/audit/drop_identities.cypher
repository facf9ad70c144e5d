// Deletes the nodes of entities that have no record.
// $universe: its id
WITH {universe: $universe} AS ask
MATCH (entity:Identity) USING INDEX entity:Identity(universe, uid)
WHERE entity.universe = $universe AND entity.uid IS NOT NULL AND NOT EXISTS { <<versions(record, entity.uid)>> }
DETACH DELETE entity
