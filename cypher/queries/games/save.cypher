// Stores a game, new or changed.
// $game: all its properties
MERGE (game:Game {universe: $game.universe, uid: $game.uid})
SET game = $game
