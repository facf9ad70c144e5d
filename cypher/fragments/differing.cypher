// differing(@before, @after): matches, for each id whose record differs between the ask's commits `start`
// and `end`, the record that was open at each. Its cost follows the change, not the world.
// It seeks each commit, because a composite index takes only one end of a range.
CALL (ask) {
  UNWIND range(ask.start + 1, ask.end) AS _commit
  MATCH (_opened:Record {universe: ask.universe, since: _commit}) USING INDEX _opened:Record(universe, since)
  WHERE coalesce(_opened.until > ask.end, true)
  RETURN _opened.uid AS _uid, null AS _was, _opened AS _is
  UNION ALL
  UNWIND range(ask.start + 1, ask.end) AS _commit
  MATCH (_closed:Record {universe: ask.universe, until: _commit}) USING INDEX _closed:Record(universe, until)
  WHERE _closed.since + 0 <= ask.start
  RETURN _closed.uid AS _uid, _closed AS _was, null AS _is
}
WITH ask, _uid, head(collect(_was)) AS @before, head(collect(_is)) AS @after
WHERE @before IS NULL OR @after IS NULL
  OR @before {.*, since: 0, until: 0} <> @after {.*, since: 0, until: 0}
