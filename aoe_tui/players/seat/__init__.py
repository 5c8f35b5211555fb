"""A player's seat: lines and forms for one PC, answered from that PC's projection alone."""
