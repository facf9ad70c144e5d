// chief_name(@name): this is the name that its entity goes by in the view.
(NOT @name.retconned AND <<known(@name)>> AND NOT EXISTS {
  <<names(_rival, @name.subject)>>
    AND CASE WHEN _rival = @name THEN false ELSE <<precedence(_rival)>> > <<precedence(@name)>> END
})
