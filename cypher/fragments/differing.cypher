// differing(@before, @after): matches, for each id whose record differs between the ask's commits `start`
// and `end`, the record that was open at each. Its cost follows the change, not the world.
CALL (ask) {
  MATCH (_opened:Record) USING INDEX _opened:Record(universe, since)
  WHERE _opened.universe = ask.universe AND ask.start < _opened.since <= ask.end
    AND coalesce(_opened.until > ask.end, true)
  RETURN _opened.uid AS _uid, null AS _was, _opened AS _is
  UNION ALL
  MATCH (_closed:Record) USING INDEX _closed:Record(universe, until)
  WHERE _closed.universe = ask.universe AND ask.start < _closed.until <= ask.end
    AND _closed.since + 0 <= ask.start
  RETURN _closed.uid AS _uid, _closed AS _was, null AS _is
}
WITH ask, _uid, head(collect(_was)) AS @before, head(collect(_is)) AS @after
WHERE @before IS NULL OR @after IS NULL
  OR @before {.*, since: 0, until: 0} <> @after {.*, since: 0, until: 0}
