// Stores a house rule, new or changed, and returns how many are in force in its universe.
// $rule: all its properties
MERGE (rule:HouseRule {universe: $rule.universe, uid: $rule.uid})
SET rule = $rule
RETURN COUNT {
  MATCH (other:HouseRule) USING INDEX other:HouseRule(universe, uid)
  WHERE other.universe = $rule.universe AND other.uid IS NOT NULL AND other.ended_at IS NULL
} AS in_force
