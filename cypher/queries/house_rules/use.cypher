// Counts the uses of house rules, and spends those that were for one roll.
// $universe: its id
// $uses: each with a rule's `uid`, and how many `times` it was used
UNWIND $uses AS use
MATCH (rule:HouseRule {universe: $universe, uid: use.uid}) USING INDEX rule:HouseRule(universe, uid)
SET rule.times_used = coalesce(rule.times_used, 0) + use.times,
  rule.ended_at = coalesce(rule.ended_at, CASE WHEN rule.scope = 'ROLL' THEN datetime({timezone: '+00:00'}) END)
