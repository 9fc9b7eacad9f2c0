"""Harvesting: the records behind the pages and forms of a site."""
