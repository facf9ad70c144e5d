// A page of what begins, ends and is revealed in a span of story time, in the order of the story.
// What has no date is left out, but for an event, which stands at the clock of its commit.
// $asks: views, each with the instants `start` and `end`, an `entity` and a `story` if any, and a place `after`
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  CALL (ask) {
    MATCH (:Identity {universe: ask.universe, uid: CASE WHEN ask.story IS NULL THEN ask.entity END})<-[:ABOUT]-(record)
    RETURN record.uid AS uid
    UNION
    <<story_scenes(scene, ask.story)>>
    WITH ask, scene, <<scene_open(scene)>> AS known WHERE known
    MATCH (turn:Passage) USING INDEX turn:Passage(universe, source, position)
    WHERE turn.universe = ask.universe AND turn.source = scene.uid AND turn.position IS NOT NULL
    MATCH (turn)<-[:SUPPORTED_BY]-(record)
    WITH record, <<heard(record)>> AS heard WHERE heard
    RETURN coalesce(record.claim, record.uid) AS uid
    UNION
    MATCH (record:Record) USING INDEX record:Record(universe, latest)
    WHERE record.universe = CASE WHEN coalesce(ask.entity, ask.story) IS NULL THEN ask.universe END
      AND record.latest >= ask.start
    RETURN coalesce(record.claim, record.uid) AS uid
    UNION
    MATCH (record:Record) USING INDEX record:Record(universe, ends)
    WHERE record.universe = CASE WHEN coalesce(ask.entity, ask.story) IS NULL THEN ask.universe END
      AND record.ends >= ask.start
    RETURN record.uid AS uid
  }
  <<versions(claim, uid)>> AND claim:Claim
  WITH ask, claim, CASE
    WHEN NOT claim.retconned AND coalesce(ask.entity IN claim.entities, ask.entity IS NULL) THEN <<visible(claim)>>
  END AS wanted WHERE wanted
  UNWIND [
      ['BEGAN', CASE WHEN claim.precision IS NOT NULL OR claim:Event THEN claim.moment END, claim.precision, ''],
      ['ENDED', claim.ends, claim.ends_precision, '']
    ] + COLLECT {
      <<endings(ending, claim)>>
      WITH ending ORDER BY ending.moment IS NOT NULL, ending.moment LIMIT 1
      WITH ending WHERE ending.precision IS NOT NULL AND coalesce(ending.moment < claim.ends, true)
      RETURN ['ENDED', ending.moment, ending.precision, '']
    } + [told IN range(0, size(coalesce(claim.told_to, [])) - 1)
      WHERE claim.told_precision[told] <> ''
        AND (ask.all OR (claim.told_at[told] <= ask.heard AND claim.told_to[told] IN ask.knowers + 'everyone'))
      | ['REVEALED', claim.told_at[told], claim.told_precision[told], claim.told_to[told]]
    ] AS entry
  WITH ask, claim, entry WHERE ask.start <= entry[1] < ask.end
  WITH ask, {uid: claim.uid, kind: entry[0], precision: entry[2], hearer: entry[3]} AS shown,
    [entry[1], claim.order, entry[0] + entry[3]] AS place
  <<counted_page(shown, place)>>
}
RETURN ask.n AS n, total, rows
