// seen(@entity): an entity is visible when one of its names is.
EXISTS { <<names(_name, @entity)>> }
