"""Readers for what models really write. None of them sees the truth, and each is linear in the answer."""
