// Every entity of a universe that others were merged into, with each of them.
// $ask: the keeper's view
WITH $ask AS ask
MATCH (entity:Identity) USING INDEX entity:Identity(universe, uid)
WHERE entity.universe = ask.universe AND entity.uid IS NOT NULL
CALL (ask, entity) {
  MATCH (entity)<-[:MERGED_INTO]-(record) WHERE <<live(record)>>
  RETURN record.uid AS duplicate
}
RETURN entity.uid AS survivor, duplicate
