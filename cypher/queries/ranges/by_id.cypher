// A sealed range, with its summaries, newest first.
// $universe: its id
// $uid: the range's
MATCH (sealed:SealedRange {universe: $universe, uid: $uid}) USING INDEX sealed:SealedRange(universe, uid)
RETURN properties(sealed) AS sealed, COLLECT {
  MATCH (summary:Summary {universe: $universe, range: $uid}) USING INDEX summary:Summary(universe, range)
  RETURN properties(summary) ORDER BY summary.revision DESC
} AS summaries
