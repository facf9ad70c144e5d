// A recorded game by id.
// $universe: its id
// $uid: the game's
MATCH (game:Game {universe: $universe, uid: $uid}) USING INDEX game:Game(universe, uid)
RETURN properties(game) AS game
