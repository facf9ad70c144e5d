// The quick write that used an idempotency key.
// $universe: its id
// $key: the key's digest
MATCH (review:Review {universe: $universe, retry_key: $key})
USING INDEX review:Review(universe, retry_key)
RETURN properties(review) AS review
