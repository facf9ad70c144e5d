// live(@record): the record was open at the view's commit.
// Fragments read the view from `ask`: its universe, head, knowers and story times, and whether it sees all.
(@record.since <= ask.head AND coalesce(@record.until > ask.head, true))
