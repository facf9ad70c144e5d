// tied(@claim, @uid, @other): matches the current ties that lead on from an entity, oldest first, as they are taken.
// It stands at the ask's `end` of them. They lead to an entity of its `kinds` or one of its `goals`, that is in the
// map `only` if there is one, and not in the map `passed`.
MATCH (@claim)-[_about:ABOUT]->() USING INDEX _about:ABOUT(universe, entity, order)
WHERE _about.universe = ask.universe AND _about.entity = @uid AND _about.order >= 0
WITH ask, @uid, @claim ORDER BY _about.universe, _about.entity, _about.order
WITH ask, @uid, @claim, CASE
  WHEN NOT <<tie_wanted(@claim)>> THEN null
  WHEN @claim.subject = @uid THEN @claim.object
  ELSE @claim.subject
END AS @other
WITH ask, @uid, @claim, @other, CASE
  WHEN @other IS NULL OR ask.passed[@other] IS NOT NULL THEN null
  WHEN ask.only IS NOT NULL AND ask.only[@other] IS NULL THEN null
  WHEN ask.end IS NOT NULL AND @claim[ask.end] <> @uid AND NOT coalesce(@claim.type IN ask.symmetric, false) THEN null
  WHEN CASE
    WHEN ask.kinds IS NULL OR @other IN ask.goals THEN true
    ELSE EXISTS { <<versions(_sort, @other)>> AND <<live(_sort)>> AND _sort.kind IN ask.kinds }
  END THEN <<visible_status(@claim)>>
END AS _status
WHERE _status = 'CURRENT'
