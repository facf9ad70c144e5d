// The next turns that were added or edited, each as its search entry. An edit gives a new entry, under a new serial.
// $universe: its id
// $serial: the serial to begin at
// $turn: the id there to begin after
// $newest: the last serial to take
// $rows: the most rows
MATCH (turn:Turn) USING INDEX turn:Turn(universe, serial)
WHERE turn.universe = $universe AND turn.serial >= $serial AND turn.serial + 0 <= $newest
  AND (turn.serial > $serial OR turn.uid > $turn)
WITH turn ORDER BY turn.universe, turn.serial, turn.uid LIMIT $rows
CALL (turn) {
  MATCH (scene:Scene {universe: $universe, uid: turn.source}) USING INDEX scene:Scene(universe, uid)
  RETURN max(scene.serial) AS scene
}
RETURN turn.text AS text, {serial: turn.serial, turn: turn.uid} AS bookmark,
  turn {
    .universe, .uid, .source, since: turn.serial, target: 'TURNS', finds: turn.uid,
    place: coalesce(scene, 0) * 4294967296 + turn.position, is_name: false
  } AS entry
