"""Writing a passage out in full, by the meanings in its glossary. Start at writer.py."""
