// The contents that no asset or upload has, and that were last written to before a time.
// $universe: its id
// $before: the time
CALL () {
  MATCH (chunk:Chunk) USING INDEX chunk:Chunk(universe, content, position)
  WHERE chunk.universe = $universe AND chunk.content > '' AND chunk.position IS NOT NULL
  RETURN chunk.content AS content, chunk
  UNION ALL
  MATCH (asset:Asset) USING INDEX asset:Asset(universe, uid)
  WHERE asset.universe = $universe AND asset.uid > ''
  RETURN asset.content AS content, null AS chunk
}
WITH content, count(*) - count(chunk) AS holders, collect(chunk) AS chunks
WHERE holders = 0 AND all(chunk IN chunks WHERE chunk.created_at < $before)
RETURN content
