// The last commit after a basis that changed a slot, a record, a name or anything about an entity, or removed one.
// $asks: each with a `universe`, its `head`, the `basis`, the review's `own` commits, and one of `slot`,
//   `record`, `name`, `about` and `entity`
UNWIND $asks AS ask
CALL (ask) {
  MATCH (touched:Claim) USING INDEX touched:Claim(universe, slot, sequence)
  WHERE touched.universe = ask.universe AND touched.slot = ask.slot AND touched.sequence IS NOT NULL
  RETURN touched
  UNION ALL
  // A merge makes the slot one with the survivor's, which matters if that has held anything.
  WITH ask, split(ask.slot, '/')[0] AS owner
  <<versions(touched, owner)>> AND EXISTS {
    MATCH (held:Claim) USING INDEX held:Claim(universe, slot, sequence)
    WHERE held.universe = ask.universe AND held.slot = touched.merged_into + substring(ask.slot, size(owner))
      AND held.sequence IS NOT NULL
  }
  RETURN touched
  UNION ALL
  MATCH (:Identity {universe: ask.universe, uid: ask.about})<-[:ABOUT]-(touched)
  RETURN touched
  UNION ALL
  <<versions(touched, ask.record)>>
  RETURN touched
  UNION ALL
  MATCH (touched:Name) USING INDEX touched:Name(universe, key)
  WHERE touched.universe = ask.universe AND touched.key = ask.name
  RETURN touched
  UNION ALL
  <<versions(touched, ask.entity)>>
    AND NOT EXISTS { <<versions(now, ask.entity)>> AND <<live(now)>> AND now.retired_because IS NULL }
  RETURN touched
}
UNWIND [touched] + COLLECT {
  MATCH (ending:Ending) USING INDEX ending:Ending(universe, claim)
  WHERE ending.universe = ask.universe AND ending.claim = touched.uid
  RETURN ending
} AS record
UNWIND [record.since, record.until] AS commit
WITH ask, commit WHERE ask.basis < commit <= ask.head AND NOT commit IN ask.own
RETURN ask.n AS n, max(commit) AS commit
