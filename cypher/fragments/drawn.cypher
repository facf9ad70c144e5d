// drawn(): draws the edges in $drawn between the entities of $universe.
UNWIND $drawn AS row
MATCH (subject:Identity {universe: $universe, uid: row.subject})
MATCH (object:Identity {universe: $universe, uid: row.object})
CREATE (subject)-[edge:$(row.type)]->(object)
SET edge = row.properties
