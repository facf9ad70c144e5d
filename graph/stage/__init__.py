"""What holds in a scene before a review has made it canon."""
