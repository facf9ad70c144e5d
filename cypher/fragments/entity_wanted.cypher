// entity_wanted(@uid): the entity's record has the ask's `fields`.
(size(keys(ask.fields)) = 0 OR EXISTS {
  <<versions(_wanted, @uid)>> AND <<live(_wanted)>>
    AND all(_field IN keys(ask.fields) WHERE toLower(toString(_wanted[_field])) = toLower(toString(ask.fields[_field])))
})
