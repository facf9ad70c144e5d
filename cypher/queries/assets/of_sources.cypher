// The assets of some sources, but for the removed ones.
// $universe: its id
// $sources: their ids
UNWIND $sources AS source
MATCH (asset:Asset {universe: $universe, source: source})
USING INDEX asset:Asset(universe, source)
WHERE asset.removed_at IS NULL
RETURN properties(asset) AS asset
