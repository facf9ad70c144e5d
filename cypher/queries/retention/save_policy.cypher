// Stores a retention policy, new or changed.
// $policy: all its properties
MERGE (policy:RetentionPolicy {universe: $policy.universe, uid: $policy.uid})
SET policy = $policy
