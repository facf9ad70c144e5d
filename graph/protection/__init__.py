"""The claims that narration may neither contradict nor give away, and the narration that did."""
