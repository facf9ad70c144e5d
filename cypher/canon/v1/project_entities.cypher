// Makes each identity show its entity as it is today, or nothing if the entity is gone.
// $universe: its id
// $rows: each entity's `uid`, `labels`, `properties` and `archetype`
UNWIND $rows AS row
MATCH (entity:Identity {universe: $universe, uid: row.uid})
REMOVE entity:Entity:Character:Location:Faction:Item:Concept
SET entity = row.properties
SET entity:$(row.labels)
WITH entity, row
CALL (entity) {
  MATCH (entity)-[outdated:DERIVES_FROM]->()
  DELETE outdated
}
MATCH (archetype:Archetype {uid: row.archetype})
CREATE (entity)-[:DERIVES_FROM]->(archetype)
