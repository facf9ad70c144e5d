// Loose ends
// Entities that are in nothing, hold nothing and have no relationship.
// $universe: its id
WITH $universe AS universe
MATCH (entity:Entity {universe: universe})
WHERE NOT EXISTS { (entity)-[tie]-(:Entity) WHERE tie.claim IS NOT NULL }
RETURN entity.name AS name, [label IN labels(entity) WHERE NOT label IN ['Entity', 'Identity']][0] AS kind
ORDER BY name LIMIT 500
