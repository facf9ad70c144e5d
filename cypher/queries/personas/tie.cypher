// Ties a persona to a character, in place of any other.
// $part: its `universe`, `persona` and `entity`
MERGE (part:PersonaPart {universe: $part.universe, persona: $part.persona})
SET part.entity = $part.entity
