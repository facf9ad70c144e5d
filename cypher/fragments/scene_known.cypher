// scene_known(@scene): the viewer rule for a scene and its turns.
CASE
  WHEN ask.all THEN true
  WHEN @scene.secret THEN <<among(@scene.participants)>>
  ELSE true IN COLLECT {
    MATCH (_story:Story {universe: ask.universe, uid: @scene.story}) USING INDEX _story:Story(universe, uid)
    RETURN <<story_known(_story)>>
  }
END
