// The stories, in any universe that is not deleted, that have a range to wrap up.
MATCH (sealed:SealedRange) USING INDEX sealed:SealedRange(waiting) WHERE sealed.waiting = true
WITH DISTINCT sealed.universe AS uid, sealed.story AS story
CALL (uid) {
  MATCH (universe:Universe {uid: uid}) USING INDEX universe:Universe(uid) WHERE universe.deleted_at IS NULL
  RETURN universe.uid AS universe
}
RETURN universe, story
