// How many entities of each kind a view has.
// $asks: views
UNWIND $asks AS ask
MATCH (name:Name) USING INDEX name:Name(universe, sort)
WHERE name.universe = ask.universe AND name.sort IS NOT NULL AND <<chief_name(name)>>
WITH ask, name.subject AS uid
<<versions(record, uid)>> AND <<live(record)>>
RETURN ask.n AS n, record.kind AS kind, count(*) AS total
