"""Long-term memory for coding agents that stays true."""
