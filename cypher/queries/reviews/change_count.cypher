// How many of a review's changes have a status.
// $asks: each with a `review` and a `status`
UNWIND $asks AS ask
RETURN ask.n AS n, COUNT { <<changes_wanted(change)>> AND change.position IS NOT NULL } AS total
