"""A view of a universe as a folder of Markdown notes. It reads only through GraphQL."""
