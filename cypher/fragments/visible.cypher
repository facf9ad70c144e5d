// visible(@claim): the viewer rule. A claim is visible to its audience if every entity it refers to is.
CASE
  WHEN NOT <<heard(@claim)>> THEN false
  WHEN ask.all THEN true
  ELSE all(_entity IN coalesce(@claim.entities, []) WHERE <<seen(_entity)>>)
END
