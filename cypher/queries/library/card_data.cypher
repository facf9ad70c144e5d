// All that a card says, as JSON.
// $asks: each with a `uid`
UNWIND $asks AS ask
MATCH (card:Card {uid: ask.uid})
RETURN ask.n AS n, card.data AS data
