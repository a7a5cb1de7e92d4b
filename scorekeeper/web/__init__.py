"""The pages. Views fetch and authorise, call a service or a query, and render."""
