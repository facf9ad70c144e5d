// last_turn(@scene): the `position` and `created_at` of a scene's last turn, or null.
// Sorting by every column of the index lets it stop at the first hit.
head(COLLECT {
  MATCH (_last:Passage) USING INDEX _last:Passage(universe, source, position)
  WHERE _last.universe = ask.universe AND _last.source = @scene.uid AND _last.position IS NOT NULL
  WITH _last ORDER BY _last.universe DESC, _last.source DESC, _last.position DESC LIMIT 1
  RETURN _last {.position, .created_at}
})
