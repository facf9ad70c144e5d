// Adds a card, unless the library has it.
// $card: all its properties
MERGE (card:Card {uid: $card.uid})
ON CREATE SET card = $card
