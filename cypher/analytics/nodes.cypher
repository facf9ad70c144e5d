// What a view has of some entities: the name and kind of each, how old it is, and whether all its names are secret.
// $ask: the view
// $uids: their ids
WITH $ask AS ask
UNWIND $uids AS uid
<<named(name, uid)>>
WITH ask, uid, name, COLLECT { <<names(own, uid)>> RETURN [own.order, <<is_secret(own)>>] ORDER BY own.order } AS names
<<versions(record, uid)>> AND <<live(record)>>
RETURN uid, name.text AS name, record.kind AS kind, names[0][0] AS age, all(own IN names WHERE own[1]) AS secret
