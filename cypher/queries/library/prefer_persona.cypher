// Makes a persona the library's default, and no other.
// $uid: its id, or null for none
MATCH (persona:Persona) USING INDEX persona:Persona(uid)
WHERE persona.uid > '' AND (persona.uid = $uid OR persona.preferred_at IS NOT NULL)
SET persona.preferred_at = CASE WHEN persona.uid = $uid THEN datetime() END
