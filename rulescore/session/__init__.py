"""A fight as a log: what is entered, when it takes effect, and playing it."""
