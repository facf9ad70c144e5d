// A page of the characters in a story's cast or at those of its scenes that a view knows, by name.
// $asks: views, each with a `story` that it knows and the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (story:Story {universe: ask.universe, uid: ask.story}) USING INDEX story:Story(universe, uid)
  UNWIND [story.cast] + [scene IN <<known_scenes(ask.story)>> WHERE scene.archived_at IS NULL | scene.participants] AS some
  UNWIND some AS given
  WITH DISTINCT ask, given
  WITH DISTINCT ask, <<surviving(given)>> AS uid
  <<named(name, uid)>>
  WITH ask, {records: <<entity(uid)>>} AS shown, [name.sort, uid] AS place
  <<counted_page(shown, place)>>
}
RETURN ask.n AS n, total, rows
