// A review by id, unless its universe is deleted.
// $asks: each with a `uid`, and the `universe` and `proposer` that it must have, if any
UNWIND $asks AS ask
MATCH (review:Review {uid: ask.uid}) USING INDEX review:Review(uid)
WHERE coalesce(review.universe = ask.universe, true) AND coalesce(review.proposer = ask.proposer, true)
MATCH (universe:Universe {uid: review.universe})
WHERE universe.deleted_at IS NULL
RETURN ask.n AS n, properties(review) AS review
