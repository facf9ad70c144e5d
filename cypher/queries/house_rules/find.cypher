// A house rule.
// $universe: its id
// $uid: the rule's
MATCH (rule:HouseRule {universe: $universe, uid: $uid}) USING INDEX rule:HouseRule(universe, uid)
RETURN properties(rule) AS rule
