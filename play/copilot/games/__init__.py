"""Records a game that people play at a table of their own."""
