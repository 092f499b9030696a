"""The chance of each answer to a question about a fight."""
