"""Recaps of a scene, a game or a story, each made wholly in the view of those it is for."""
