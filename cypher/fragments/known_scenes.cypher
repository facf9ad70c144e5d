// known_scenes(@story): a list of the scenes that the viewer knows of a story that they know, in order.
[_scene IN COLLECT { <<story_scenes(_each, @story)>> RETURN _each ORDER BY _each.serial } WHERE <<scene_open(_scene)>>]
