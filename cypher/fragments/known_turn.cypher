// known_turn(@turn, @uid): matches the turn with an id, if the viewer knows its scene.
MATCH (@turn:Turn {universe: ask.universe, uid: @uid}) USING INDEX @turn:Turn(universe, uid)
CALL (ask, @turn) {
  MATCH (_its:Scene {universe: ask.universe, uid: @turn.source}) USING INDEX _its:Scene(universe, uid)
  WITH <<scene_known(_its)>> AS _known WHERE _known
  RETURN _known
}
