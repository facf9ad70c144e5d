"""The doors: GraphQL, its web server and the command line."""
