// The reviews opened or changed after a serial.
// $universe: its id
// $proposer: the token whose reviews are wanted, or null for all
// $after: the serial
MATCH (review:Review) USING INDEX review:Review(universe, serial)
WHERE review.universe = $universe AND review.serial > $after AND coalesce(review.proposer = $proposer, true)
RETURN properties(review) AS review
ORDER BY review.serial
