// The archetype with an id or a name.
// $asks: each with a `uid` and a name's `key`
UNWIND $asks AS ask
MATCH (archetype:Archetype)
WHERE archetype.uid = ask.uid OR archetype.key = ask.key
RETURN ask.n AS n, properties(archetype) AS archetype
