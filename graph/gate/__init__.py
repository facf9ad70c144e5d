"""The only way into canon: changes are planned on a draft, staged in a review, and committed."""
