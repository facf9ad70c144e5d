// A universe's parts with their personas, by name.
// $asks: each with a `universe`
UNWIND $asks AS ask
MATCH (part:PersonaPart) USING INDEX part:PersonaPart(universe, persona)
WHERE part.universe = ask.universe AND part.persona IS NOT NULL
MATCH (persona:Persona {uid: part.persona}) USING INDEX persona:Persona(uid)
RETURN ask.n AS n, properties(part) AS part, properties(persona) AS persona ORDER BY persona.key
