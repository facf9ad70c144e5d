"""Stories, their scenes and the turns of those: evidence that comes from play."""
