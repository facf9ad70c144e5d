// The claim, ending or source audience under an id. An ending comes with its claim.
// $asks: views, each with the id as `key`
UNWIND $asks AS ask
<<versions(found, ask.key)>> AND NOT found:EntityRecord AND <<heard(found)>>
WITH ask, coalesce(found.claim, found.uid) AS uid
<<versions(record, uid)>> AND <<visible(record)>>
RETURN ask.n AS n, [<<with_endings(record)>>] AS records
