"""The page. Tabs wire Gradio, and views turn state into HTML."""
