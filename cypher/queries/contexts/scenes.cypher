// Scenes by id, each with its story. They are not numbered, which would read every scene of the story.
// $asks: views, each with a `uid`
UNWIND $asks AS ask
MATCH (scene:Scene {universe: ask.universe, uid: ask.uid}) USING INDEX scene:Scene(universe, uid)
WITH ask, scene, <<scene_known(scene)>> AS known WHERE known
MATCH (story:Story {universe: ask.universe, uid: scene.story}) USING INDEX story:Story(universe, uid)
RETURN ask.n AS n, properties(scene) AS scene, properties(story) AS story
