"""The OpenVLM leaderboard and a playground for its scorers."""
