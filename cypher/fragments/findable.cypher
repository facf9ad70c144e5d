// findable(@entry): search may give the viewer this entry: a passage that they may read, a current claim,
// or a name or description by which they know an entity.
CASE @entry.target
  WHEN 'PASSAGES' THEN ask.all OR EXISTS {
    MATCH (_source:Source {universe: ask.universe, uid: @entry.source}) USING INDEX _source:Source(universe, uid)
    WHERE <<readable(_source)>>
  }
  ELSE EXISTS {
    MATCH (_found:Record {universe: ask.universe, uid: @entry.uid, since: @entry.since})
    USING INDEX _found:Record(universe, uid, since)
    WHERE CASE
      WHEN _found:EntityRecord THEN <<live(_found)>> AND <<seen(_found.uid)>>
      WHEN _found:Name THEN <<heard(_found)>> AND (NOT <<ended(_found)>> OR <<chief_name(_found)>>)
      ELSE <<visible(_found)>> AND <<status(_found)>> = 'CURRENT'
    END
  }
END
