// readable(@source): the viewer may read the source and its passages.
(ask.all OR @source.removed_at IS NULL AND coalesce(@source.guarded_from <= ask.head, true)
  AND any(_readers IN [<<source_audience(@source)>>]
  WHERE NOT _readers.secret OR <<in_every_circle(_readers.known_to)>>))
