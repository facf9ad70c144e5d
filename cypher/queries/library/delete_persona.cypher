// Deletes a persona and its ties to characters.
// $uid: its id
MATCH (persona:Persona {uid: $uid}) USING INDEX persona:Persona(uid)
DELETE persona
WITH count(*) AS deleted
MATCH (universe:Universe)
MATCH (part:PersonaPart {universe: universe.uid, persona: $uid}) USING INDEX part:PersonaPart(universe, persona)
DELETE part
