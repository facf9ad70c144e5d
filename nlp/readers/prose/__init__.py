"""What all formats of running text share, once each has been read as paragraphs."""
