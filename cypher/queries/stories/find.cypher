// Stories by id or title. An id wins.
// $asks: views, each with a `uid` and a `key`
UNWIND $asks AS ask
CALL (ask) {
  MATCH (story:Story {universe: ask.universe, uid: ask.uid}) USING INDEX story:Story(universe, uid)
  RETURN story
  UNION
  MATCH (story:Story {universe: ask.universe, key: ask.key}) USING INDEX story:Story(universe, key)
  RETURN story
}
WITH ask, story, <<story_known(story)>> AS known WHERE known
RETURN ask.n AS n, properties(story) AS story ORDER BY story.uid <> ask.uid
