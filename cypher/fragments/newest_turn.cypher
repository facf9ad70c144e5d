// newest_turn(@universe): the serial of the turn that was last added or edited in a universe, or 0.
coalesce(head(COLLECT {
  MATCH (_turn:Turn) USING INDEX _turn:Turn(universe, serial)
  WHERE _turn.universe = @universe AND _turn.serial IS NOT NULL
  RETURN _turn.serial ORDER BY _turn.universe DESC, _turn.serial DESC LIMIT 1
}), 0)
