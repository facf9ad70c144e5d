// seen(@entity): the viewer has heard one of the entity's names.
EXISTS {
  MATCH (_name:Name) USING INDEX _name:Name(universe, subject)
  WHERE _name.universe = ask.universe AND _name.subject = @entity AND NOT _name.retconned AND <<heard(_name)>>
}
