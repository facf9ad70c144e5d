// source_audience(@source): who may read a source: as a commit last said, or else as it was stored.
coalesce(
  head(COLLECT {
    <<versions(_audience, @source.uid)>> AND <<live(_audience)>>
    RETURN {secret: _audience.secret, known_to: coalesce(_audience.known_to, [])}
  }),
  {secret: @source.secret, known_to: []}
)
