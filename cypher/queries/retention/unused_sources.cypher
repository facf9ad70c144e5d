// The sources that were removed long enough ago, and the imported ones whose reviews were all discarded as long ago.
// Each holds its GM-only part too. No commit has changed the audience of either, and no keeper has added a file.
// A review that is no longer there was pruned.
// $ask: a `universe`, the time `before` which, and the `first` and `last` id to look at
WITH $ask AS ask
WITH ask, COLLECT {
  MATCH (part:Source) USING INDEX part:Source(universe, uid)
  WHERE part.universe = ask.universe AND part.uid > '' AND part.part_of IS NOT NULL
  RETURN [part.part_of, part.uid]
} AS parts
MATCH (source:Source) USING INDEX source:Source(universe, uid)
WHERE source.universe = ask.universe AND source.uid >= ask.first AND source.uid + '' <= ask.last
  AND source.part_of IS NULL
OPTIONAL MATCH (reading)-[:CANON_READ]->(source)
WITH ask, parts, source, reading
WHERE CASE
  WHEN source.removed_at IS NOT NULL THEN source.removed_at <= ask.before
  WHEN reading.reviews IS NULL OR reading.created_at > ask.before OR source.updated_at > ask.before THEN false
  ELSE NOT EXISTS {
    UNWIND reading.reviews AS uid
    MATCH (review:Review {uid: uid}) USING INDEX review:Review(uid)
    WHERE review.status <> 'DISCARDED' OR coalesce(review.updated_at, review.created_at) > ask.before
  }
END
WITH ask, source, [source.uid] + [pair IN parts WHERE pair[0] = source.uid | pair[1]] AS holders
WHERE NOT EXISTS { UNWIND holders AS holder <<versions(_audience, holder)>> }
  AND NOT EXISTS {
    UNWIND holders AS holder
    MATCH (asset:Asset {universe: ask.universe, source: holder}) USING INDEX asset:Asset(universe, source)
    WHERE asset.origin IS NULL AND asset.removed_at IS NULL
  }
RETURN source.uid AS place, source.uid AS uid, source.title AS title, holders, 0 AS changes
ORDER BY place
