"""The checks that check_pages.py runs, by subject."""
