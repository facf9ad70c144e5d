// A story's kept recaps, newest first.
// $universe: its id
// $story: its id
MATCH (recap:Recap {universe: $universe, story: $story}) USING INDEX recap:Recap(universe, story)
RETURN properties(recap) AS recap ORDER BY recap.created_at DESC, recap.uid
