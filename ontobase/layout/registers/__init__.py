"""Registers: tables filled in by hand, known only by the outlines of their cells or by their lines of text."""

from ontobase.layout.model import Geometry, Grid
from ontobase.layout.registers.lines import grids_of_lines
from ontobase.layout.registers.outlines import grids_of_outlines


def find_registers(page: Geometry) -> list[Grid]:
    """In reading order. Most pages have none."""
    return grids_of_outlines(page) or grids_of_lines(page)
