// Deletes some of the chunks of certain contents, and says how many.
// $universe: its id
// $contents: their ids
// $rows: the most chunks
UNWIND $contents AS content
MATCH (chunk:Chunk) USING INDEX chunk:Chunk(universe, content, position)
WHERE chunk.universe = $universe AND chunk.content = content AND chunk.position IS NOT NULL
WITH chunk LIMIT $rows
DELETE chunk
RETURN count(*) AS deleted
