// claim_in_scope(@claim): the claim is visible and passes a search's filter. A part that is null passes all.
CASE
  WHEN NOT @claim.kind IN ask.claim_kinds THEN false
  WHEN CASE WHEN ask.about IS NOT NULL THEN NOT ask.about IN coalesce(@claim.entities, []) END THEN false
  WHEN CASE WHEN ask.dated THEN @claim.precision IS NULL OR @claim.moment < ask.earliest OR @claim.moment >= ask.before END
  THEN false
  WHEN CASE WHEN ask.origins IS NOT NULL THEN NOT EXISTS {
    MATCH (@claim)-[:SUPPORTED_BY]->(_cited) WHERE _cited.source IN ask.origins AND (ask.all OR _cited.withdrawn IS NULL)
  } END THEN false
  ELSE <<visible_status(@claim)>> IN ask.statuses
END
