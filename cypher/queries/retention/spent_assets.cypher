// The assets of some sources, and those that were removed before a time, of a range of ids.
// $universe: its id
// $sources: their ids
// $before: the time
// $first: the first id to look at, or null for none
// $last: the last
CALL () {
  UNWIND $sources AS source
  MATCH (asset:Asset {universe: $universe, source: source}) USING INDEX asset:Asset(universe, source)
  RETURN asset
  UNION ALL
  MATCH (asset:Asset) USING INDEX asset:Asset(universe, uid)
  WHERE asset.universe = $universe AND asset.uid >= $first AND asset.uid + '' <= $last AND asset.removed_at <= $before
  RETURN asset
}
RETURN properties(asset) AS asset ORDER BY asset.uid
