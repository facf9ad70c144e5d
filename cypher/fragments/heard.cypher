// heard(@record): the record is live, and the viewer is in its audience at the view's story time.
<<heard_by(@record, ask.heard)>>
