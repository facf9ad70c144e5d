// entity_page(@name): of the entities with the chief names so far, the `uid` and `place` of those on the ask's page.
WITH ask, @name.subject AS uid, CASE
  WHEN ask.by_age THEN head(COLLECT { <<names(_first, @name.subject)>> RETURN _first.order ORDER BY _first.order })
  ELSE @name.sort
END AS _key
WITH ask, uid, [_key, uid] AS place
WHERE ask.after IS NULL OR CASE WHEN ask.descending THEN place < ask.after ELSE place > ask.after END
RETURN uid, place ORDER BY CASE WHEN ask.descending THEN place END DESC, place LIMIT $rows
