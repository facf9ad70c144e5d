// newest_source(@universe): the number of a universe's newest source, or 0.
coalesce(head(COLLECT {
  MATCH (_source:Source) USING INDEX _source:Source(universe, number)
  WHERE _source.universe = @universe AND _source.number IS NOT NULL
  RETURN _source.number ORDER BY _source.universe DESC, _source.number DESC LIMIT 1
}), 0)
