// Moves turns into their scene, or out of it.
// $universe: its id
// $rows: each turn's `uid`, and its new `source` and `serial`
UNWIND $rows AS row
MATCH (turn:Turn {universe: $universe, uid: row.uid}) USING INDEX turn:Turn(universe, uid)
SET turn.source = row.source, turn.serial = row.serial
