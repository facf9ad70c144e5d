// Deletes a card. Its instances keep its id, and find it again if it comes back.
// $uid: its id
MATCH (card:Card {uid: $uid})
DETACH DELETE card
