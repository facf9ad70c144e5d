"""What a transcript leaves open, and what its players say that they mean to do. By rule, in English."""
