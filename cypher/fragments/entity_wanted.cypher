// entity_wanted(@uid): the entity passes the ask's filter: `fields` that its record must have, and a
// state slot that must hold a `state_value`.
((size(keys(ask.fields)) = 0 OR EXISTS {
    <<versions(_wanted, @uid)>> AND <<live(_wanted)>>
      AND all(_field IN keys(ask.fields) WHERE toLower(toString(_wanted[_field])) = toLower(toString(ask.fields[_field])))
  })
  AND (ask.state_slot IS NULL OR EXISTS {
    <<in_slot(_state, @uid + ask.state_slot)>> AND _state.rank IS NOT NULL
      AND (ask.state_value IS NULL OR toLower(_state.value) = toLower(ask.state_value))
      AND <<status(_state)>> = 'CURRENT'
  }))
