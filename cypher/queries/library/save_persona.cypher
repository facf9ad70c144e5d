// Makes or edits a persona.
// $persona: all its properties
MERGE (item:Persona {uid: $persona.uid})
SET item = $persona
