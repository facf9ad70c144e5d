// A story's recorded games.
// $universe: its id
// $story: its id
MATCH (game:Game {universe: $universe, story: $story}) USING INDEX game:Game(universe, story)
RETURN properties(game) AS game ORDER BY game.created_at
