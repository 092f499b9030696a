"""One fight under several systems, and where they diverge."""
