"""Drawing: one style, still figures, and the mechanism behind every lab."""
