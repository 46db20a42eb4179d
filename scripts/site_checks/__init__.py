"""The checks that check_site.py runs, by subject."""
