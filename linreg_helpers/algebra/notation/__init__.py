"""Text to a tree, and a tree back to text or LaTeX. Nothing here knows what a letter means."""
