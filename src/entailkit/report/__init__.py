"""Results for people: terminal tables, HTML pages and plots."""
