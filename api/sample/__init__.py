"""The sample world that `canonry demo` loads."""
