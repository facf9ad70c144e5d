// names(@name, @entity): matches the names by which the viewer knows an entity.
MATCH (@name:Name)
USING INDEX @name:Name(universe, subject)
WHERE @name.universe = ask.universe AND @name.subject = @entity AND NOT @name.retconned AND <<known(@name)>>
