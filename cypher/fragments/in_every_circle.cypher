// in_every_circle(@hearers): a list of ids, or null, has someone from each of the view's circles.
// A viewer's characters are one circle. In the view of what several have in common, each is a circle alone.
all(_circle IN ask.circles WHERE any(_knower IN coalesce(@hearers, []) WHERE _knower IN _circle))
