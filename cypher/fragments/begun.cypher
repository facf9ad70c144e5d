// begun(@record): the record's moment has come at the view's story time. One with no moment has always held.
coalesce(@record.moment <= ask.at, true)
