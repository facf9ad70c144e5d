// Makes a persona a universe's default, and no other.
// $universe: its id
// $persona: the persona's id, or null for none
MATCH (part:PersonaPart) USING INDEX part:PersonaPart(universe, persona)
WHERE part.universe = $universe AND part.persona IS NOT NULL
SET part.preferred_at = CASE WHEN part.persona = $persona THEN datetime() END
