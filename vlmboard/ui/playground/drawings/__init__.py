"""The playground's own illustrations, drawn with Pillow on first use. None is a benchmark item."""
