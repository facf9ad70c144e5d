// What undoing a run of commits takes: for each id they changed, the record to bring back, the one that
// they left, and the one that stands now. Where the last two differ, a later commit is in the way.
// $universe: its id
// $start: the last commit that stays
// $end: the last commit to undo
// $head: the newest commit
WITH {universe: $universe, start: $start, end: $end, head: $head, all: true, knowers: []} AS ask
<<differing(before, after)>>
OPTIONAL <<versions(now, _uid)>> AND <<live(now)>>
// A claim's endings outlast it, and hold again if it returns.
WITH *, coalesce(before, after) AS undone
RETURN properties(before) AS before, properties(after) AS after, properties(now) AS now,
  COLLECT { <<endings(ending, undone)>> RETURN properties(ending) } AS endings
ORDER BY coalesce(after.order, before.order, 0), _uid
