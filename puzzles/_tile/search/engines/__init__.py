"""The searches. Each works on one problem, and knows of no other engine."""
