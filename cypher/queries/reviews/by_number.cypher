// A review by its number in a universe.
// $universe: its id
// $number: the review's
MATCH (review:Review {universe: $universe, number: $number}) USING INDEX review:Review(universe, number)
RETURN properties(review) AS review
