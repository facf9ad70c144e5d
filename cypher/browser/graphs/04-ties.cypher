// Ties
// Put the start of a name between the quotes. With none, it takes the entity with the most.
// $universe: its id
WITH $universe AS universe, '' AS name
MATCH (entity:Entity {universe: universe}) WHERE toLower(entity.name) STARTS WITH toLower(name)
WITH entity ORDER BY COUNT { (entity)-[tie]-(:Entity) WHERE tie.claim IS NOT NULL } DESC, entity.name LIMIT 1
OPTIONAL MATCH (entity)-[tie]-(other:Entity) WHERE tie.claim IS NOT NULL
RETURN entity, tie, other LIMIT 300
