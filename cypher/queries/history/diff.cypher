// A page of what differs between two commits: entities first, then claims in their order.
// $asks: views, each with the commits `start` and `end`, the id of an `entity` or a claim if any, and a place `after`
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  <<differing(before, after)>>
  WITH ask, before, after, coalesce(after, before) AS record
  WHERE ask.entity IS NULL OR any(side IN [before, after] WHERE
    ask.entity IN [side.uid, side.merged_into, side.claim] + coalesce(side.entities, [])
    OR EXISTS { <<versions(ended, side.claim)>> AND ask.entity IN ended.entities })
  WITH ask, {before: properties(before), after: properties(after)} AS difference,
    [coalesce(record.order, 0), record.uid] AS place
  <<counted_page(difference, place)>>
}
RETURN ask.n AS n, total, rows
