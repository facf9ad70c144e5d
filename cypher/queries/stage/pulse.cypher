// A universe's serial, and what is being narrated in one of its scenes.
// $universe: its id
// $scene: its id, or null
MATCH (universe:Universe {uid: $universe}) USING INDEX universe:Universe(uid)
RETURN universe.serial AS serial, head(COLLECT {
  MATCH (telling:Telling {universe: $universe, scene: $scene}) USING INDEX telling:Telling(universe, scene)
  WHERE telling.expires_at > datetime()
  RETURN properties(telling)
}) AS telling
