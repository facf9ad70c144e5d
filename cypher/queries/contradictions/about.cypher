// The claims about any of some entities that pass a sieve, each with its endings.
// $ask: a view, with `uids` and a `sieve`
WITH $ask AS ask
UNWIND ask.uids AS uid
MATCH (:Identity {universe: ask.universe, uid: uid})<-[:ABOUT]-(claim)
WITH ask, claim, <<sifted(claim)>> AS wanted WHERE wanted
WITH DISTINCT ask, claim
RETURN <<with_endings(claim)>> AS records
