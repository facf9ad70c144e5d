// The erased universes that search has written to since, because it was part of the way through a batch.
MATCH (bookmark:SearchBookmark) USING INDEX bookmark:SearchBookmark(universe, reader)
WHERE bookmark.universe > '' AND bookmark.reader IS NOT NULL
WITH DISTINCT bookmark.universe AS uid
WHERE NOT EXISTS { (:Universe {uid: uid}) }
RETURN uid
