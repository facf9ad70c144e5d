// What gave way
// Claims that were superseded or retconned, and what took their place.
// $universe: its id
WITH $universe AS universe
MATCH (later)-[change:SUPERSEDES|RETCONS]->(earlier:Claim {universe: universe})
WHERE earlier.until IS NULL AND later.until IS NULL
OPTIONAL MATCH (earlier)-[about:ABOUT]->(entity:Entity)
RETURN later, change, earlier, about, entity ORDER BY earlier.order DESC LIMIT 150
