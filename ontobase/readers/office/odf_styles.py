"""OpenDocument styles. What is set by hand is a nameless style, which inherits from a named one."""

import re

from ontobase.document.code import Role
from ontobase.readers.office.flow import Settings, role_of_style
from ontobase.readers.office.package import Element, number

OFFICE, STYLE, TEXT, TABLE, DRAW, PRESENTATION, META, FO, SVG = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in "office style text table drawing presentation meta xsl-fo-compatible svg-compatible".split()
)
_POINTS = {"pt": 1, "pc": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "px": 0.75}
_LANGUAGES = {"language": (FO, ""), "east_asian": (STYLE, "-asian"), "right_to_left": (STYLE, "-complex")}
_ESCAPE = re.compile("_([0-9a-f]{2})_")


def points(length: str | None) -> float:
    return round(number(length[:-2]) * _POINTS.get(length[-2:], 0), 1) if length else 0


def layered(*layers: Settings) -> Settings:
    """Each over the one before. A size may be a share of the inherited one."""
    settings: Settings = {}
    for layer in layers:
        settings |= layer
        if "scale" in settings and ("size" in layer or "size" in settings):
            scale = settings.pop("scale")
            settings["size"] = settings["size"] if "size" in layer else round(settings["size"] * scale, 1)
    return settings


def _text_settings(element: Element) -> Settings:
    settings: Settings = {}
    if size := element.get(f"{FO}font-size"):
        settings |= {"scale": number(size[:-1], 100) / 100} if size.endswith("%") else {"size": points(size)}
    if font := element.get(f"{STYLE}font-name") or element.get(f"{FO}font-family"):
        settings["font"] = font.strip("'")
    if weight := element.get(f"{FO}font-weight"):
        settings["is_bold"] = weight == "bold" or number(weight) >= 600
    if slant := element.get(f"{FO}font-style"):
        settings["is_italic"] = slant != "normal"
    if line := element.get(f"{STYLE}text-line-through-style"):
        settings["is_struck"] = line != "none"
    if position := element.get(f"{STYLE}text-position"):
        settings["is_raised"] = position.startswith("super") or number(position.partition("%")[0]) > 0
    if display := element.get(f"{TEXT}display"):
        settings["is_hidden"] = display == "none"
    for name, (space, suffix) in _LANGUAGES.items():
        if language := element.get(f"{space}language{suffix}"):
            parts = (language, element.get(f"{space}country{suffix}", "none"))
            settings[name] = "" if language in ("none", "zxx") else "-".join(one for one in parts if one != "none")
    return settings


def _own_settings(style: Element) -> Settings:
    settings: Settings = {"starts_page": True} if style.get(f"{STYLE}master-page-name") else {}
    for child in style:
        if child.tag == f"{STYLE}text-properties":
            settings |= _text_settings(child)
        if alignment := child.get(f"{FO}text-align"):
            settings["is_centred"] = alignment == "center"
        for side, name in (("before", "starts_page"), ("after", "ends_page")):
            if kind := child.get(f"{FO}break-{side}"):
                settings[name] = kind == "page" or settings.get(name, False)
        if child.get(f"{PRESENTATION}visibility") == "hidden":
            settings["is_hidden"] = True
        if child.get(f"{PRESENTATION}display-footer") == "true":
            settings["shows footer"] = True
        if child.get(f"{PRESENTATION}display-date-time") == "true":
            settings["shows date-time"] = True
    return settings | ({"role": Role.HEADING} if style.get(f"{STYLE}default-outline-level") else {})


class Styles:
    """The named styles, and the nameless ones of one part."""

    def __init__(self, shared: Element, part: Element) -> None:
        holders = (*shared.iterchildren(f"{OFFICE}styles"), *part.iterchildren(f"{OFFICE}automatic-styles"))
        self._elements = {
            (style.get(f"{STYLE}family"), style.get(f"{STYLE}name")): style
            for holder in holders
            for style in holder.iterchildren(f"{STYLE}style", f"{STYLE}default-style")
        }
        faces = (face for root in (shared, part) for face in root.iterfind(f"{OFFICE}font-face-decls/*"))
        self._fonts = {face.get(f"{STYLE}name"): face.get(f"{SVG}font-family", "").strip("'") for face in faces}
        self._known: dict[tuple[str, str | None], Settings] = {}

    def default(self, family: str) -> Settings:
        return self._resolved(family, None)

    def named(self, family: str, name: str | None) -> Settings:
        return self._resolved(family, name) if name else {}

    def _resolved(self, family: str, name: str | None) -> Settings:
        if (family, name) not in self._known:
            self._known[family, name] = {}  # A style may inherit from itself.
            if (style := self._elements.get((family, name))) is not None:
                settings = layered(self.named(family, style.get(f"{STYLE}parent-style-name")), _own_settings(style))
                if font := self._fonts.get(settings.get("font")):
                    settings["font"] = font
                if name and family == "paragraph" and style.getparent().tag == f"{OFFICE}styles":
                    shown = style.get(f"{STYLE}display-name") or _ESCAPE.sub(lambda one: chr(int(one[1], 16)), name)
                    settings |= {"name": shown} | role_of_style(shown)
                self._known[family, name] = settings
        return self._known[family, name]

    def outline(self, name: str | None, level: int) -> Settings:
        """A slide's outline names the style of its first level. Those of the others differ in the last digit."""
        style = self._elements.get(("presentation", name))
        names = (name, None if style is None else style.get(f"{STYLE}parent-style-name"))
        first = next((one for one in names if one and one.endswith("outline1")), None)
        return self.named("presentation", f"{first[:-1]}{level}") if first and level > 1 else {}
