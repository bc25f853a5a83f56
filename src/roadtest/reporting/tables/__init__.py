"""Tables: tidy in CSV, and as a journal would print them in Markdown, LaTeX and HTML."""
