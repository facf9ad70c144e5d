// What it takes to sort a review's changes of one status into groups, in order.
// $ask: the `review` and the `status`
WITH $ask AS ask
<<changes_wanted(change)>> AND change.position IS NOT NULL
RETURN change {.uid, .position, .status, .input, .pins, .basis, .touches, .preview} AS change
ORDER BY change.review, change.position
