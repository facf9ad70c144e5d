// A page of the facts that carry a goal, newest first, and how many there are.
// $asks: views, each with `statuses`, maybe a `subject` and a `target`, and the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  CALL (ask) {
    // A seek for null finds nothing at once, so only one of the two branches does any work.
    MATCH (fact:Fact) USING INDEX fact:Fact(universe, goal)
    WHERE fact.universe = CASE WHEN coalesce(ask.subject, ask.target) IS NULL THEN ask.universe END
      AND fact.goal IS NOT NULL
    RETURN fact
    UNION ALL
    MATCH (:Identity {universe: ask.universe, uid: coalesce(ask.subject, ask.target)})<-[:ABOUT]-(fact)
    WHERE fact.goal IS NOT NULL
    RETURN fact
  }
  WITH ask, fact, CASE
    WHEN coalesce(fact.subject = ask.subject, true) AND (ask.target IS NULL OR ask.target IN fact.involves)
    THEN <<visible_status(fact)>>
  END AS status
  WHERE status IN ask.statuses
  WITH ask, {claim: properties(fact), status: status} AS viewed, [-fact.order] AS place
  <<counted_page(viewed, place)>>
}
RETURN ask.n AS n, total, rows
