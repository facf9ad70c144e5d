// Stores a story, new or changed.
// $story: all its properties
MERGE (story:Story {universe: $story.universe, uid: $story.uid})
SET story = $story
