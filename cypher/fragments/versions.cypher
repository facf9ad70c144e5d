// versions(@record, @uid): matches every record that was ever written under an id.
MATCH (@record:Record)
USING INDEX @record:Record(universe, uid, since)
WHERE @record.universe = ask.universe AND @record.uid = @uid AND @record.since IS NOT NULL
