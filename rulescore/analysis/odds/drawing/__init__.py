"""Exact odds for a round in which many roll for order, without opening it once for each order."""
