// The current states of some entities, and their events that rest on another claim.
// $ask: a view, with `uids`
WITH $ask AS ask
UNWIND ask.uids AS uid
MATCH (:Identity {universe: ask.universe, uid: uid})<-[:ABOUT]-(claim)
WITH claim, CASE
  WHEN claim.subject = uid AND (claim.kind = 'STATE' OR (claim.kind = 'EVENT' AND claim.depends_on[0] IS NOT NULL))
  THEN <<visible_status(claim)>>
END AS status
WHERE status = 'CURRENT'
RETURN properties(claim) AS claim
