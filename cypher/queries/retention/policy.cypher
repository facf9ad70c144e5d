// A universe's retention policy, if one was ever set.
// $universe: its id
MATCH (policy:RetentionPolicy {universe: $universe, uid: 'policy'}) USING INDEX policy:RetentionPolicy(universe, uid)
RETURN properties(policy) AS policy
