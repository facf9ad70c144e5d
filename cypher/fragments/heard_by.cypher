// heard_by(@record, @instant): the record is live, and the viewer is in its audience by a story time.
// Here and in other fragments, CASE keeps the planner from multiplying out ANDs and ORs, which takes it seconds.
CASE
  WHEN NOT <<live(@record)>> THEN false
  WHEN ask.all THEN true
  WHEN @record.told_to IS NOT NULL
  THEN all(_circle IN ask.circles WHERE <<told_by(@record, _circle + 'everyone', @instant)>>)
  WHEN NOT @record.secret THEN true
  ELSE <<in_every_circle(@record.known_to)>>
END
