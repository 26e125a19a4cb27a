"""Documents and figures, as text, Markdown, HTML and SVG. Nothing here knows of regression."""
