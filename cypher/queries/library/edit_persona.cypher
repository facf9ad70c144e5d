// Sets some properties of a persona, and leaves the rest to whoever else is editing it.
// $uid: its id
// $values: the properties; null removes one
MATCH (persona:Persona {uid: $uid}) USING INDEX persona:Persona(uid)
SET persona += $values
RETURN properties(persona) AS persona
