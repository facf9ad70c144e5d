// How many stories of each universe are played by a game system. Only a story with a driver has one.
// $uid: its id
MATCH (story:Story) USING INDEX story:Story(driver)
WHERE story.driver IS NOT NULL AND story.game_system = $uid
RETURN story.universe AS universe, count(*) AS stories
