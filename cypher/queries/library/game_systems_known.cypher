// The game systems of the stories that a view knows.
// $ask: a view
WITH $ask AS ask
MATCH (story:Story) USING INDEX story:Story(universe, uid)
WHERE story.universe = ask.universe AND story.uid IS NOT NULL
WITH story, CASE WHEN story.game_system IS NOT NULL THEN <<story_known(story)>> END AS known WHERE known
RETURN DISTINCT story.game_system AS system
