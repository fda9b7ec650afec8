"""What each letter means. This is decided here and nowhere else. Start at meanings.py."""
