// Of some scenes, the turns that are on a timeline other than the selected one.
// $universe: its id
// $holders: their ids
UNWIND $holders AS holder
MATCH (timeline:SceneTimeline {universe: $universe, scene: holder}) USING INDEX timeline:SceneTimeline(universe, scene)
CALL (timeline) {
  MATCH (turn:Passage) USING INDEX turn:Passage(universe, source, position)
  WHERE turn.universe = $universe AND turn.source = timeline.uid AND turn.position IS NOT NULL
  RETURN turn.uid AS turn
}
RETURN holder, turn
