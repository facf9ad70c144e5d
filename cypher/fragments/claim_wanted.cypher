// claim_wanted(@claim): the claim is visible and passes the ask's filter.
((ask.kinds IS NULL OR @claim.kind IN ask.kinds)
  AND (ask.authority IS NULL OR @claim.authority = ask.authority)
  AND (ask.secret IS NULL OR @claim.secret = ask.secret)
  AND (ask.domain IS NULL OR toLower(@claim.domain) = toLower(ask.domain))
  AND (ask.type IS NULL OR @claim.type = ask.type)
  AND (ask.end IS NULL OR @claim[ask.end] = ask.entity OR @claim.type IN ask.symmetric)
  AND <<visible(@claim)>>
  AND <<status(@claim)>> IN ask.statuses)
