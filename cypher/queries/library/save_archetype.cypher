// Makes or edits an archetype.
// $archetype: all its properties
MERGE (archetype:Archetype {uid: $archetype.uid})
SET archetype = $archetype
