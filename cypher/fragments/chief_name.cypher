// chief_name(@name): this is the name that its entity goes by in the view.
(NOT @name.retconned AND <<heard(@name)>> AND NOT EXISTS {
  <<names(_rival, @name.subject)>>
    AND (_rival.rank > @name.rank OR (_rival.rank = @name.rank AND _rival.uid > @name.uid))
})
