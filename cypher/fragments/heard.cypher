// heard(@record): the record is live, and the viewer is in its audience.
// Here and in other fragments, CASE keeps the planner from multiplying out ANDs and ORs, which takes it seconds.
CASE
  WHEN NOT <<live(@record)>> THEN false
  WHEN ask.all OR NOT @record.secret THEN true
  ELSE any(_knower IN coalesce(@record.known_to, []) WHERE _knower IN ask.knowers)
END
