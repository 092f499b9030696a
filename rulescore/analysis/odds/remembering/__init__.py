"""An estimate's fights, played from memory wherever an earlier one has met the same facts."""
