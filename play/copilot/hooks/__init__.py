"""Plot hooks, from the tensions that canon has."""
