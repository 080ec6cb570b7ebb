"""The page. Python computes every figure here, and assets/js draws it."""
