// claims_wanted(@claim): matches the claims that pass the ask's filter: all, or those about its `entity`.
CALL (ask) {
  WITH ask WHERE ask.entity IS NULL
  MATCH (@claim:Claim) USING INDEX @claim:Claim(universe, order)
  WHERE @claim.universe = ask.universe AND @claim.order IS NOT NULL
  RETURN @claim
  UNION ALL
  MATCH (:Identity {universe: ask.universe, uid: ask.entity})<-[:ABOUT]-(@claim)
  RETURN @claim
}
<<if_wanted(@claim)>>
