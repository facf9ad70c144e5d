// story_known(@story): the story is public, or the viewer has a character in its cast or at one of its scenes.
CASE
  WHEN ask.all OR NOT @story.secret THEN true
  ELSE any(_present IN [@story.cast] + COLLECT { <<story_scenes(_played, @story.uid)>> RETURN _played.participants }
    WHERE <<among(_present)>>)
END
