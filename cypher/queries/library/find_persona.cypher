// The persona with an id, or else with a name.
// $uid: its id
// $key: its name's key
OPTIONAL MATCH (by_id:Persona {uid: $uid}) USING INDEX by_id:Persona(uid)
OPTIONAL MATCH (by_name:Persona {key: $key}) USING INDEX by_name:Persona(key)
RETURN properties(coalesce(by_id, by_name)) AS persona
