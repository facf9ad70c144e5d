// The ids of the scenes that the viewer knows of a story that they know.
// $ask: a view with a `story`
WITH $ask AS ask
RETURN [scene IN <<known_scenes(ask.story)>> | scene.uid] AS scenes
