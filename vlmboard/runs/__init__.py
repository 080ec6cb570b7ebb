"""A user's files become a board entry (`entries`), a scored run (`score`) or a comparison (`compare`).

Nothing is imported here, so that adding a model to a table doesn't load the scorers.
"""
