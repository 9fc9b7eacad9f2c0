"""The digest: articles of several papers as stories, each told once."""
