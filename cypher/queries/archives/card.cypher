// A card, with all that it says.
// $uid: its id
MATCH (card:Card {uid: $uid}) USING INDEX card:Card(uid)
RETURN properties(card) AS card
