// Makes or edits a game system.
// $game_system: all its properties
MERGE (item:GameSystem {uid: $game_system.uid})
SET item = $game_system
