// live(@record): the record was open at the view's commit.
// Fragments read the view from `ask`: its universe, its head, whether it sees all, and its knowers.
(@record.since <= ask.head AND coalesce(@record.until > ask.head, true))
