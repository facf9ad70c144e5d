// findable(@entry): keeps the entries that search may give the viewer: a passage that they may read, a turn of a
// scene that they know as it reads now, a current claim, or a name or description by which they know an entity.
// As a condition in WHERE, this takes the planner nine times as long.
CALL (ask, @entry) {
  MATCH (_source:Source {universe: ask.universe, uid: @entry.source}) USING INDEX _source:Source(universe, uid)
  MATCH (_passage:Passage {universe: ask.universe, uid: @entry.uid}) USING INDEX _passage:Passage(universe, uid)
  WHERE _passage.withdrawn IS NULL AND <<readable(_source)>>
  RETURN true AS _findable
  UNION ALL
  // A seek for null finds nothing at once.
  WITH CASE WHEN @entry.target = 'TURNS' THEN @entry.uid END AS _uid
  <<known_turn(_said, _uid)>>
  WITH _said.serial = @entry.since AS _findable WHERE _findable
  RETURN _findable
  UNION ALL
  MATCH (_found:Record {universe: ask.universe, uid: @entry.uid, since: @entry.since})
  USING INDEX _found:Record(universe, uid, since)
  WITH CASE
    WHEN _found:EntityRecord THEN <<live(_found)>> AND <<seen(_found.uid)>>
    WHEN _found:Name THEN (<<heard(_found)>> AND <<begun(_found)>> AND NOT <<ended(_found)>>) OR <<chief_name(_found)>>
    ELSE <<visible_status(_found)>> = 'CURRENT'
  END AS _findable
  WHERE _findable
  RETURN _findable
}
