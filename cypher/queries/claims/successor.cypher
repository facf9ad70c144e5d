// The first thing that stops a claim from holding: its own end, an ending, or the next claim in its slot.
// $asks: views, each with the claim's `uid`
UNWIND $asks AS ask
<<versions(claim, ask.uid)>> AND <<live(claim)>>
CALL (ask, claim) {
  CALL (ask, claim) {
    WITH claim WHERE claim.ends IS NOT NULL
    RETURN claim.ends AS moment, claim.ends_precision AS precision
    UNION ALL
    <<endings(ending, claim)>>
    RETURN ending.moment AS moment, ending.precision AS precision
    UNION ALL
    WITH ask, claim, CASE WHEN NOT claim.retconned THEN claim.slot END AS slot
    CALL (ask, claim, slot) {
      <<in_slot(next, slot)>> AND next.sequence > claim.sequence
      RETURN next ORDER BY next.universe, next.slot, next.sequence LIMIT 1
      UNION
      // What a merge put beneath the survivor's placements is not in the order of the story with them.
      WITH ask, claim, CASE WHEN claim.rank < 0 THEN slot END AS beneath
      <<in_slot(next, beneath)>> AND next.sequence > claim.sequence
      RETURN next
    }
    RETURN next.moment AS moment, CASE WHEN coalesce(next.moment >= claim.moment, true) THEN next.precision END AS precision
  }
  RETURN moment, precision ORDER BY moment IS NOT NULL, moment, precision LIMIT 1
}
RETURN ask.n AS n, moment, precision
