// How many reviews pass a filter.
// $asks: each with a `universe` and a filter
UNWIND $asks AS ask
RETURN ask.n AS n, COUNT { <<reviews_wanted(review)>> AND review.number IS NOT NULL } AS total
