// Claims and evidence
// Put the start of a name between the quotes. With none, it takes the entity that most is said about.
// $universe: its id
WITH $universe AS universe, '' AS name
MATCH (entity:Entity {universe: universe}) WHERE toLower(entity.name) STARTS WITH toLower(name)
WITH entity ORDER BY COUNT { (entity)<-[:ABOUT]-() } DESC, entity.name LIMIT 1
MATCH (entity)<-[about:ABOUT]-(claim) WHERE claim.until IS NULL AND NOT claim.retconned
OPTIONAL MATCH (claim)-[quote:SUPPORTED_BY]->(passage)
OPTIONAL MATCH (passage)<-[holds:HAS_PASSAGE]-(source)
RETURN entity, about, claim, quote, passage, holds, source ORDER BY claim.order DESC LIMIT 100
