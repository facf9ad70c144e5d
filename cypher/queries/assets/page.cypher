// A page of the assets that a view has, newest first. This is the one place that says who sees an asset.
// One of `uid`, `entity`, `source` and `prefix` says where to look, and the seeks for the others find nothing.
// $asks: views, each with those, the `only_source`, `role`, `pictures` and `removed` wanted, and the place `after`
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  CALL (ask) {
    MATCH (asset:Asset {universe: ask.universe, uid: ask.uid}) USING INDEX asset:Asset(universe, uid)
    RETURN asset
    UNION ALL
    UNWIND [ask.entity] + COLLECT {
      MATCH (:Identity {universe: ask.universe, uid: ask.entity})<-[:MERGED_INTO]-(tombstone)
      WHERE <<live(tombstone)>> RETURN tombstone.uid
    } AS entity
    MATCH (asset:Asset {universe: ask.universe, entity: entity}) USING INDEX asset:Asset(universe, entity)
    RETURN asset
    UNION ALL
    MATCH (asset:Asset {universe: ask.universe, source: ask.source}) USING INDEX asset:Asset(universe, source)
    RETURN asset
    UNION ALL
    MATCH (asset:Asset) USING INDEX asset:Asset(universe, uid)
    WHERE asset.universe = ask.universe AND asset.uid STARTS WITH ask.prefix
    RETURN asset
  }
  WITH ask, asset
  WHERE CASE
    WHEN asset:Upload OR asset.role <> ask.role OR NOT asset.media_type IN ask.pictures THEN false
    WHEN coalesce(asset.source, '') <> ask.only_source OR (asset.removed_at IS NOT NULL) <> ask.removed THEN false
    WHEN ask.all THEN true
    WHEN asset.secret OR asset.removed_at IS NOT NULL THEN false
    WHEN asset.source IS NOT NULL AND NOT EXISTS {
      MATCH (source:Source {universe: ask.universe, uid: asset.source}) USING INDEX source:Source(universe, uid)
      WHERE <<readable(source)>>
    } THEN false
    WHEN asset.entity IS NULL THEN true
    ELSE any(survivor IN [<<surviving(asset.entity)>>] WHERE <<seen(survivor)>>)
  END
  // Among an entity's pictures, one that a keeper chose comes before any that an import brought.
  WITH ask, asset,
    [toInteger(ask.pictures IS NOT NULL AND asset.origin IS NOT NULL), -asset.number, asset.position] AS place
  <<counted_page(asset, place)>>
}
RETURN ask.n AS n, total, rows
