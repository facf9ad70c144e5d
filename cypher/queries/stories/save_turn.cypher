// Stores a turn, new or edited.
// $turn: all its properties
MERGE (turn:Turn {universe: $turn.universe, uid: $turn.uid})
SET turn:Passage, turn = $turn
