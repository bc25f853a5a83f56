"""Downloads, and one reader a format."""
