// The characters that players have spoken as in a story.
// $ask: a view that sees all, with a `story`
WITH $ask AS ask
<<story_scenes(scene, ask.story)>>
CALL (ask, scene) {
  MATCH (turn:Passage) USING INDEX turn:Passage(universe, source, position)
  WHERE turn.universe = ask.universe AND turn.source = scene.uid AND turn.position IS NOT NULL
    AND turn.speaker = 'PLAYER' AND turn.entity IS NOT NULL
  RETURN turn.entity AS entity
}
RETURN DISTINCT entity
