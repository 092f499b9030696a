"""The one source of dice and choices: seeded, typed or exhaustive."""
