// heard(@record): the record is live, and the viewer is in its audience.
(<<live(@record)>>
  AND (ask.all OR NOT @record.secret OR any(_knower IN coalesce(@record.known_to, []) WHERE _knower IN ask.knowers)))
