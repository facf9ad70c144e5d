// claims_wanted(@claim): matches the claims that pass the ask's filter: all, or those about its `entity`.
CALL (ask) {
  // A seek for null finds nothing at once, where a condition on the ask would be tested on every claim.
  MATCH (@claim:Claim) USING INDEX @claim:Claim(universe, order)
  WHERE @claim.universe = CASE WHEN ask.entity IS NULL THEN ask.universe END AND @claim.order IS NOT NULL
  RETURN @claim
  UNION ALL
  MATCH (:Identity {universe: ask.universe, uid: ask.entity})<-[:ABOUT]-(@claim)
  RETURN @claim
}
<<if_wanted(@claim)>>
