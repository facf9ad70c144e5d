// findable(@entry): keeps the entries in the ask's scope that search may give the viewer: a passage that they may
// read, a turn of a scene that they know as it reads now, a claim, or a name or description by which they know an
// entity. As a condition in WHERE, this takes the planner nine times as long.
CALL (ask, @entry) {
  // A seek for null finds nothing at once.
  WITH CASE WHEN coalesce(@entry.source IN ask.origins, true) AND <<naming(@entry)>> THEN @entry.source END AS _uid
  MATCH (_source:Source {universe: ask.universe, uid: _uid}) USING INDEX _source:Source(universe, uid)
  MATCH (_passage:Passage {universe: ask.universe, uid: @entry.uid}) USING INDEX _passage:Passage(universe, uid)
  WHERE _passage.withdrawn IS NULL AND <<readable(_source)>>
  RETURN true AS _findable
  UNION ALL
  WITH CASE WHEN @entry.target = 'TURNS' AND coalesce(@entry.source IN ask.origins, true) THEN @entry.uid END AS _uid
  <<known_turn(_said, _uid)>>
  WITH _said.serial = @entry.since AND (<<naming(@entry)>> OR _said.entity = ask.about) AS _findable WHERE _findable
  RETURN _findable
  UNION ALL
  MATCH (_found:Record {universe: ask.universe, uid: @entry.uid, since: @entry.since})
  USING INDEX _found:Record(universe, uid, since)
  // A retcon's record has no entry of its own. It is found by the words of the record that it closed.
  WITH CASE
    WHEN @entry.target = 'CLAIMS' AND 'RETCONNED' IN ask.statuses THEN coalesce(head(COLLECT {
      <<versions(_retconned, @entry.uid)>> AND _retconned.retconned AND <<live(_retconned)>>
        AND _retconned.text = _found.text
      RETURN _retconned
    }), _found)
    ELSE _found
  END AS _meant
  WITH CASE
    WHEN @entry.target = 'CLAIMS' THEN <<claim_in_scope(_meant)>>
    WHEN @entry.finds <> ask.about THEN false
    WHEN CASE WHEN ask.entity_kinds IS NULL THEN false ELSE NOT EXISTS {
      <<versions(_kinded, @entry.finds)>> AND <<live(_kinded)>> AND _kinded.kind IN ask.entity_kinds
    } END THEN false
    WHEN _meant:EntityRecord THEN <<live(_meant)>> AND <<seen(_meant.uid)>>
    ELSE (<<heard(_meant)>> AND <<begun(_meant)>> AND NOT <<ended(_meant)>>) OR <<chief_name(_meant)>>
  END AS _findable
  WHERE _findable
  RETURN _findable
}
