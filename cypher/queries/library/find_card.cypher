// The card with an id, without its data.
// $asks: each with a `uid`
UNWIND $asks AS ask
MATCH (card:Card {uid: ask.uid})
RETURN ask.n AS n, card {.uid, .name, .key, .sort, .creator, .version, .tags} AS card
