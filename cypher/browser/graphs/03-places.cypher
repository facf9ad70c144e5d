// Places
// What is inside what.
// $universe: its id
WITH $universe AS universe
MATCH (place:Location {universe: universe})
OPTIONAL MATCH (place)-[inside:INSIDE]->(parent)
RETURN place, inside, parent LIMIT 300
