"""What a browser needs to run this package."""
