// A universe's quarantined narration, oldest first.
// $universe: its id
// $story: the id of the story that it is wanted of, or null for all
MATCH (held:Quarantined) USING INDEX held:Quarantined(universe, uid)
WHERE held.universe = $universe AND held.uid IS NOT NULL AND coalesce(held.story = $story, true)
RETURN properties(held) AS held ORDER BY held.created_at, held.uid
