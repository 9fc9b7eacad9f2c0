"""The embedded properties and the theme of Office Open XML files."""

from ontobase.readers.office.package import Package, local_name

_NAMES = {
    **{name: name for name in "title subject keywords description category language identifier".split()},
    **{name: name.lower() for name in "created modified Company Application Template Pages".split()},
    "creator": "author",
    "lastModifiedBy": "last author",
    "lastPrinted": "printed",
    "Slides": "pages",
}
_PARTS = [
    ("core-properties",),
    ("extended-properties", "extendedProperties"),
    ("custom-properties", "customProperties"),
]


def properties_of(package: Package) -> dict[str, tuple[str, str]]:
    properties = {}
    for kinds in _PARTS:
        part = package.related("", *kinds)
        for element in package.optional(part):
            tag = local_name(element)
            if name := f"custom {element.get('name')}" if tag == "property" else _NAMES.get(tag):
                properties[name] = (
                    "".join(element.itertext()) if len(element) else element.text or "",
                    f"{part}#{tag}",
                )
    return properties


def theme_fonts(package: Package, part: str) -> dict[str, str]:
    """The theme's two fonts, by the names under which Word and PowerPoint refer to them."""
    theme, fonts = package.optional(package.related(part, "theme")), dict[str, str]()
    for rank, short in (("major", "+mj-lt"), ("minor", "+mn-lt")):
        for font in theme.iterfind(f"{{*}}themeElements/{{*}}fontScheme/{{*}}{rank}Font/{{*}}latin"):
            fonts |= dict.fromkeys((short, f"{rank}HAnsi", f"{rank}Ascii"), font.get("typeface", ""))
    return fonts
