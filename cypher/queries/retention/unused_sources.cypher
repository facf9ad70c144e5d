// The imported sources whose reviews were all discarded long enough ago, and whose audience no commit has changed.
// A review that is no longer there was pruned.
// $ask: a `universe`, the time `before` which, and the `first` and `last` id to look at
WITH $ask AS ask
MATCH (reading:Reading)-[:CANON_READ]->(source:Source) USING INDEX source:Source(universe, uid)
WHERE source.universe = ask.universe AND source.uid >= ask.first AND source.uid + '' <= ask.last
  AND reading.reviews IS NOT NULL AND reading.created_at <= ask.before
  AND NOT EXISTS {
    UNWIND reading.reviews AS uid
    MATCH (review:Review {uid: uid}) USING INDEX review:Review(uid)
    WHERE review.status <> 'DISCARDED' OR coalesce(review.updated_at, review.created_at) > ask.before
  }
  AND NOT EXISTS { <<versions(_audience, source.uid)>> }
RETURN source.uid AS place, source.uid AS uid, source.title AS title, [source.uid] AS holders, 0 AS changes
ORDER BY place
