// surviving(@uid): the id that an entity goes by in the view: its own, or that of the one it was merged into.
coalesce(head(COLLECT { <<versions(_merged, @uid)>> AND <<live(_merged)>> RETURN _merged.merged_into }), @uid)
