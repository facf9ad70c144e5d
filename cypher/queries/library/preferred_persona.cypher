// The library's default persona.
MATCH (persona:Persona) USING INDEX persona:Persona(uid) WHERE persona.uid > '' AND persona.preferred_at IS NOT NULL
RETURN properties(persona) AS persona ORDER BY persona.preferred_at DESC, persona.uid LIMIT 1
