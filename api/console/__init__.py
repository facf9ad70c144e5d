"""The web console: pages rendered on the server from GraphQL operations."""
