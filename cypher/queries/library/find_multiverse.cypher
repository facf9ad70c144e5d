// The multiverse with an id or a name.
// $asks: each with a `uid` and a name's `key`
UNWIND $asks AS ask
MATCH (multiverse:Multiverse)
WHERE multiverse.uid = ask.uid OR multiverse.key = ask.key
RETURN ask.n AS n, properties(multiverse) AS multiverse
