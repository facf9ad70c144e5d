"""What each kind of change does to a draft. A rule returns its summary, or raises a refusal."""
