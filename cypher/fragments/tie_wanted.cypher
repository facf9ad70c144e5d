// tie_wanted(@claim): the claim is a relationship of the ask's `types`, or a placement if it takes `placements`.
// The placements of its `orphans` close a loop, and count as none.
CASE
  WHEN @claim:Relationship THEN coalesce(@claim.type IN ask.types, true)
  WHEN @claim:Placement THEN ask.placements AND @claim.object IS NOT NULL AND NOT @claim.subject IN ask.orphans
  ELSE false
END
