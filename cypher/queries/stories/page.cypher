// A page of the stories that a view knows, by title.
// $asks: views, each with `archived`, a `status` and a `type` or null for any, and the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (story:Story) USING INDEX story:Story(universe, key)
  WHERE story.universe = ask.universe AND story.key IS NOT NULL AND (story.archived_at IS NOT NULL) = ask.archived
    AND coalesce(story.status = ask.status, true) AND coalesce(story.type = ask.type, true)
  WITH ask, story, [story.key] AS place, <<story_known(story)>> AS known WHERE known
  <<counted_page(story, place)>>
}
RETURN ask.n AS n, total, rows
