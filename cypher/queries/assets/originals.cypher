// The original file of each of some sources, where it has one.
// $universe: its id
// $sources: their ids
UNWIND $sources AS source
MATCH (asset:Asset {universe: $universe, source: source})
USING INDEX asset:Asset(universe, source)
WHERE asset.role = 'ORIGINAL' AND asset.removed_at IS NULL
RETURN properties(asset) AS asset
