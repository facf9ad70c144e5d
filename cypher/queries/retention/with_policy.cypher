// The universes in use that have a retention policy.
MATCH (universe:Universe) WHERE universe.deleted_at IS NULL AND universe.hidden_by IS NULL
CALL (universe) {
  MATCH (policy:RetentionPolicy {universe: universe.uid, uid: 'policy'})
  USING INDEX policy:RetentionPolicy(universe, uid)
  RETURN policy.universe AS uid
}
RETURN uid
