// precedence(@name): highest for the name that an entity goes by: of those already heard if it has any, the last
// one given by the view's story time, or else the first to come, or else an alias.
([<<heard(@name)>>] + CASE
  WHEN @name.rank < 0 THEN [0, 0]
  WHEN <<begun(@name)>> THEN [2, coalesce(@name.moment, -1000000000000000000)]
  ELSE [1, -@name.moment]
END + [@name.rank, @name.uid])
