"""Sources and their passages: what claims cite."""
