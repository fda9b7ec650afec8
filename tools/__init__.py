"""Scripts for people who edit the course."""
