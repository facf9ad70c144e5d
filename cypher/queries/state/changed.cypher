// Whose states under some keys differ between two commits. The world's have no subject.
// $ask: a view, with the commits `start` and `end` and the `keys`
WITH $ask AS ask
<<differing(before, after)>>
WITH ask, coalesce(after.claim, before.claim, _uid) AS uid
<<versions(state, uid)>> AND state:State AND state.key IN ask.keys
RETURN DISTINCT state.subject AS subject
