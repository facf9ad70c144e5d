// The threads that are stored for a story, oldest first.
// $universe: its id
// $story: its id
MATCH (thread:Thread) USING INDEX thread:Thread(universe, story)
WHERE thread.universe = $universe AND thread.story = $story
RETURN properties(thread) AS thread ORDER BY thread.created_at, thread.uid
