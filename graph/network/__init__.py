"""A view's relationships as a graph: influence, communities, blocs and balance."""
