// The annotations of a story's games, or of one of them, in the order they were made.
// $universe: its id
// $story: its id
// $game: its id, or null for any
MATCH (annotation:Annotation {universe: $universe, story: $story}) USING INDEX annotation:Annotation(universe, story)
WHERE coalesce(annotation.game = $game, true)
RETURN properties(annotation) AS annotation ORDER BY annotation.created_at, annotation.position
