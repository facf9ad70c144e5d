// The world
// The 150 entities with the most ties, and the ties between them. Double-click one for the rest.
// $universe: its id
WITH $universe AS universe
MATCH (entity:Entity {universe: universe})
WITH entity ORDER BY COUNT { (entity)-[tie]-(:Entity) WHERE tie.claim IS NOT NULL } DESC, entity.name LIMIT 150
WITH collect(entity) AS entities
UNWIND entities AS entity
OPTIONAL MATCH (entity)-[tie]->(other) WHERE tie.claim IS NOT NULL AND other IN entities
RETURN entity, tie, other
