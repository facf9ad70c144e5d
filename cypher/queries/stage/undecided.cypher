// A story's sealed ranges from the first whose rulings are not all decided, each with its scene and with what has become of
// those rulings.
// $universe: its id
// $story: its id
// $prefix: how the `finding` of a ruling's change begins
MATCH (sealed:SealedRange) USING INDEX sealed:SealedRange(universe, story, serial)
WHERE sealed.universe = $universe AND sealed.story = $story AND sealed.serial IS NOT NULL
WITH sealed ORDER BY sealed.serial, sealed.start
WITH sealed, COLLECT {
  UNWIND coalesce(sealed.reviews, []) AS uid
  MATCH (review:Review {uid: uid}) USING INDEX review:Review(uid)
  RETURN review
} AS reviews
WITH sealed, reviews, sealed.waiting IS NOT NULL OR true IN COLLECT {
  UNWIND [each IN reviews WHERE each.status = 'OPEN'] AS review
  MATCH (change:Change) USING INDEX change:Change(review, position)
  WHERE change.review = review.uid AND change.position IS NOT NULL AND change.status = 'OPEN'
    AND change.finding STARTS WITH $prefix
  RETURN true LIMIT 1
} AS is_undecided
WITH collect({sealed: sealed, reviews: reviews, is_undecided: is_undecided}) AS every
WITH every, head([at IN range(0, size(every) - 1) WHERE every[at].is_undecided]) AS first WHERE first IS NOT NULL
UNWIND every[first..] AS each
WITH each.sealed AS sealed, each.reviews AS reviews
RETURN properties(sealed) AS sealed, head(COLLECT {
  MATCH (scene:Scene {universe: $universe, uid: sealed.scene}) USING INDEX scene:Scene(universe, uid)
  RETURN properties(scene)
}) AS scene, COLLECT {
  UNWIND reviews AS review
  MATCH (change:Change) USING INDEX change:Change(review, position)
  WHERE change.review = review.uid AND change.position IS NOT NULL AND change.finding STARTS WITH $prefix
  RETURN [change.finding, CASE WHEN change.status = 'OPEN' AND review.status <> 'OPEN' THEN 'REJECTED' ELSE change.status END]
} AS fates
