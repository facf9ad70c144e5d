// The assets and uploads that have certain contents.
// $universe: its id
// $digests: of the contents
UNWIND $digests AS digest
MATCH (asset:Asset {universe: $universe, digest: digest})
USING INDEX asset:Asset(universe, digest)
RETURN properties(asset) AS asset
