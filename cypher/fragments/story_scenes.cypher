// story_scenes(@scene, @story): matches every scene of the story with an id, known to the viewer or not.
MATCH (@scene:Scene) USING INDEX @scene:Scene(universe, story, serial)
WHERE @scene.universe = ask.universe AND @scene.story = @story AND @scene.serial IS NOT NULL
