// Stores new turns.
// $rows: all the properties of each
UNWIND $rows AS row
CREATE (turn:Turn:Passage)
SET turn = row
