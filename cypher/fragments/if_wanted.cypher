// if_wanted(@claim): keeps the claims that are visible and pass the ask's filter, each with its `status`.
// As a condition on the match, this takes the planner several times as long.
WITH ask, @claim, CASE
  WHEN (ask.kinds IS NULL OR @claim.kind IN ask.kinds)
    AND (ask.authority IS NULL OR @claim.authority = ask.authority)
    AND (ask.secret IS NULL OR <<is_secret(@claim)>> = ask.secret)
    AND (ask.domain IS NULL OR toLower(@claim.domain) = toLower(ask.domain))
    AND (ask.own IS NULL OR (coalesce(@claim.subject, '') = coalesce(ask.entity, '')) = ask.own)
    AND (ask.type IS NULL OR @claim.type = ask.type)
    AND (ask.end IS NULL OR @claim[ask.end] = ask.entity OR @claim.type IN ask.symmetric)
  THEN <<visible_status(@claim)>>
END AS status
WHERE status IN ask.statuses
