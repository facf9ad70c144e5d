// How far each reader has got through a universe, the number of its newest source and the serial of its newest turn.
// $universe: its id
RETURN
  COLLECT {
    MATCH (bookmark:SearchBookmark) USING INDEX bookmark:SearchBookmark(universe, reader)
    WHERE bookmark.universe = $universe AND bookmark.reader IS NOT NULL
    RETURN properties(bookmark)
  } AS bookmarks,
  <<newest_source($universe)>> AS newest_source,
  <<newest_turn($universe)>> AS newest_turn
