// A row if any record differs for a viewer between two views, and none if only secrets changed.
// $was: the earlier view
// $now: the later view, with the commits `start` and `end`
WITH $now AS ask
<<differing(before, after)>>
WITH before, after, <<as_known(after)>> AS now
WITH $was AS ask, before, after, now
WITH before, after, now, <<as_known(before)>> AS was
WHERE coalesce(was <> now, was IS NOT NULL OR now IS NOT NULL)
  OR (before IS NULL AND after:SourceAudience AND after.secret AND EXISTS {
    MATCH (:Source {universe: $now.universe, uid: after.uid, secret: false})
  })
RETURN true AS noticeable LIMIT 1
