// Discards the open reviews of what some commits set off.
// $universe: its id
// $start: the commit before the first
// $end: the last
// $serial: the universe's, by which subscribers hear of it
// $now: the time
UNWIND range($start + 1, $end) AS number
MATCH (commit:Commit {universe: $universe, number: number}) USING INDEX commit:Commit(universe, number)
WITH commit.consequences AS number
MATCH (review:Review {universe: $universe, number: number}) USING INDEX review:Review(universe, number)
WHERE review.status = 'OPEN'
SET review.status = 'DISCARDED', review.serial = $serial, review.updated_at = $now
