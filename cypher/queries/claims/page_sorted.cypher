// A page of claims in another order: highest `measure` first, or oldest first where there is none.
// $asks: views, each with a filter, a `measure` (a property's name) and the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  <<claims_wanted(claim)>>
  WITH ask, claim, status, CASE
    WHEN ask.measure IS NULL THEN [claim.order]
    ELSE [0.0 - coalesce(claim[ask.measure], 0.0), -claim.order]
  END AS place
  WHERE ask.after IS NULL OR place > ask.after
  RETURN claim, status, place ORDER BY place LIMIT $rows
}
RETURN ask.n AS n, place, properties(claim) AS claim, status
