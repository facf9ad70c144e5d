// The universes with commits, sources or turns that a reader has not been through, the most recently written first.
// $reader: a bookmark's
MATCH (universe:Universe) WHERE universe.deleted_at IS NULL
OPTIONAL MATCH (bookmark:SearchBookmark {universe: universe.uid, reader: $reader})
USING INDEX bookmark:SearchBookmark(universe, reader)
WITH universe, bookmark
WHERE coalesce(bookmark.commit, 1) <= universe.head OR coalesce(bookmark.source, 1) <= <<newest_source(universe.uid)>>
  OR coalesce(bookmark.serial, 1) <= <<newest_turn(universe.uid)>>
RETURN universe.uid AS uid, universe.head AS head
ORDER BY coalesce(universe.latest_at, universe.created_at) DESC
