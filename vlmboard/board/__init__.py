"""Feed -> Board -> Table. Nothing here imports Gradio."""
