// How many stories of each universe are played by a game system. It reads every story, and runs only on an edit.
// $uid: its id
MATCH (universe:Universe)
CALL (universe) {
  MATCH (story:Story) USING INDEX story:Story(universe, uid)
  WHERE story.universe = universe.uid AND story.uid IS NOT NULL AND story.game_system = $uid
  RETURN story
}
RETURN story.universe AS universe, count(*) AS stories
