// The house rules that hold in a scene.
// $universe: its id
// $story: its id
// $scene: its id
MATCH (rule:HouseRule) USING INDEX rule:HouseRule(universe, uid)
WHERE rule.universe = $universe AND rule.uid IS NOT NULL AND rule.ended_at IS NULL
  AND (rule.story IS NULL OR rule.story = $story) AND (rule.scene IS NULL OR rule.scene = $scene)
RETURN properties(rule) AS rule ORDER BY rule.serial DESC
