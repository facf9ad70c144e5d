// visible(@claim): the viewer rule. A claim is visible to its audience if every entity it refers to is.
(<<heard(@claim)>> AND (ask.all OR all(_entity IN coalesce(@claim.entities, []) WHERE <<seen(_entity)>>)))
