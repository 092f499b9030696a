"""What lets the site be installed, and work with no connection."""
