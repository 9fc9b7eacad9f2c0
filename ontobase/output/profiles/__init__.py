"""Profiles: records in the fields, spellings and XML that a catalogue wants."""
