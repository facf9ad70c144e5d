// Chunks, with their bytes.
// $universe: its id
// $places: pairs of a content and a position
UNWIND $places AS place
MATCH (chunk:Chunk {universe: $universe, content: place[0], position: place[1]})
USING INDEX chunk:Chunk(universe, content, position)
RETURN properties(chunk) AS chunk
