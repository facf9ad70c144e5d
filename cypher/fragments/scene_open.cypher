// scene_open(@scene): of a story that the viewer knows, this scene is public or has a character of theirs present.
CASE WHEN ask.all OR NOT @scene.secret THEN true ELSE <<among(@scene.participants)>> END
