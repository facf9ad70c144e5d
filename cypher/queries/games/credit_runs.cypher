// Notes that the findings of some Tracker runs went into a game's review.
// $rows: each run's `universe` and `uid`
// $reviews: a list of the review's id
// $status: the runs' new one
UNWIND $rows AS row
MATCH (run:TrackerRun {universe: row.universe, uid: row.uid}) USING INDEX run:TrackerRun(universe, uid)
SET run.reviews = $reviews, run.status = $status
