"""Write the size of each bundled unit, from Pint's definitions.

They are kept as a file because Pint takes longer to start than ontobase takes to read a page.
"""

from decimal import Decimal

import pint

from ontobase import bundled
from ontobase.values.words import names

# Where the symbol that records show is not Pint's, or means something else there.
PINT_NAMES = {
    "°C": "degC", "°F": "degF", "fl oz": "floz", "mpg": "mile/gallon", "m²": "m**2", "ft²": "ft**2", "km²": "km**2",
    "m³": "m**3", "ft³": "ft**3", "mi²": "mile**2", "yd²": "yd**2", "Nm": "N*m", "%": "percent",
}  # fmt: skip
# Pint gives these no dimension of their own, but they measure different things.
KINDS = {
    "%": "share",
    "kB": "data",
    "MB": "data",
    "GB": "data",
    "TB": "data",
    "rpm": "rotation",
    "Nm": "torque",
    "mpg": "economy",
}


def main() -> None:
    registry = pint.UnitRegistry(non_int_type=Decimal)
    lines = ["# Written by scripts/unit_sizes.py: unit | dimension | size in base units | where its zero lies"]
    for symbol in sorted(set(names("units").values())):
        zero, one = (registry.Quantity(Decimal(n), PINT_NAMES.get(symbol, symbol)).to_base_units() for n in (0, 1))
        size = (one.magnitude - zero.magnitude).normalize()
        lines.append(f"{symbol} | {KINDS.get(symbol, one.dimensionality)} | {size} | {zero.magnitude.normalize()}")
    (bundled.FRAMES / "unit-sizes.txt").write_text("\n".join([*lines, ""]), "utf-8")


if __name__ == "__main__":
    main()
