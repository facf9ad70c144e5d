// entity(@uid): lists of all that makes an entity in the view: its record, its names and their endings.
(COLLECT { <<versions(_record, @uid)>> AND <<live(_record)>> RETURN [properties(_record)] }
  + COLLECT { <<names(_own, @uid)>> RETURN <<with_endings(_own)>> })
