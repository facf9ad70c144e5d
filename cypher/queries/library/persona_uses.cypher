// The universes where a persona has a part or a story, with how many stories name it.
// $uid: its id
MATCH (universe:Universe)
WITH universe.uid AS universe
WITH universe,
  EXISTS {
    MATCH (part:PersonaPart {universe: universe, persona: $uid}) USING INDEX part:PersonaPart(universe, persona)
  } AS has_part,
  COUNT {
    MATCH (story:Story) USING INDEX story:Story(universe, uid)
    WHERE story.universe = universe AND story.uid IS NOT NULL AND story.persona = $uid
  } AS stories
WHERE has_part OR stories > 0
RETURN universe, stories
