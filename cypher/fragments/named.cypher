// named(@name, @uid): matches the name that an entity goes by in the view, if it has one.
CALL (ask, @uid) {
  <<names(@name, @uid)>>
  RETURN @name ORDER BY <<precedence(@name)>> DESC LIMIT 1
}
