"""Word's styles: the document's defaults, then the paragraph's style, the run's style, and what is set by hand."""

from ontobase.document.code import Role, Style
from ontobase.readers.office.flow import Settings, role_of_style, style_of
from ontobase.readers.office.package import Element, number

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
VALUE = f"{W}val"
OFF = ("0", "false", "off")
_SWITCHES = {f"{W}b": "is_bold", f"{W}i": "is_italic", f"{W}vanish": "is_hidden"}
_SWITCHES |= dict.fromkeys((f"{W}strike", f"{W}dstrike"), "is_struck")
_SIZE, _FONTS, _LANGUAGE, _RAISED, _STYLE, _RIGHT_TO_LEFT = (
    W + tag for tag in ("sz", "rFonts", "lang", "vertAlign", "rStyle", "rtl")
)
_PARAGRAPH_STYLE, _JUSTIFIED, _OUTLINE, _NUMBERING, _NEW_PAGE, _RUN_SETTINGS, _SECTION = (
    W + tag for tag in ("pStyle", "jc", "outlineLvl", "numPr", "pageBreakBefore", "rPr", "sectPr")
)
_ASCII, _THEME_FONT = f"{W}ascii", f"{W}asciiTheme"
_LANGUAGES = {VALUE: "language", f"{W}eastAsia": "east_asian", f"{W}bidi": "right_to_left"}
_REMOVALS = (f"{W}del", f"{W}moveFrom")
"""They come first among the settings of a paragraph's end, but for an insertion."""
_BODY_LEVEL = "9"


def run_settings(element: Element) -> Settings:
    settings: Settings = {}
    for child in element:
        tag = child.tag
        if tag == _FONTS:
            if font := child.get(_THEME_FONT) or child.get(_ASCII):
                settings["font"] = font
        elif tag == _SIZE:
            size = child.get(VALUE, "")
            settings["size"] = number(size[:-2]) if size.endswith("pt") else number(size) / 2
        elif tag == _LANGUAGE:
            settings.update((_LANGUAGES[name], value) for name, value in child.items() if name in _LANGUAGES)
        elif tag in _SWITCHES:
            if (is_on := child.get(VALUE) not in OFF) or tag != f"{W}dstrike":
                settings[_SWITCHES[tag]] = is_on
        elif tag == _RAISED:
            settings["is_raised"] = child.get(VALUE) == "superscript"
        elif tag == _STYLE:
            settings["style"] = child.get(VALUE)
        elif tag == _RIGHT_TO_LEFT:
            settings["is_right_to_left"] = child.get(VALUE) not in OFF
    return settings


def paragraph_settings(element: Element) -> Settings:
    settings: Settings = {}
    for child in element:
        tag = child.tag
        if tag == _PARAGRAPH_STYLE:
            settings["style"] = child.get(VALUE)
        elif tag == _JUSTIFIED:
            settings["is_centred"] = child.get(VALUE) == "center"
        elif tag == _RUN_SETTINGS:
            if any(mark.tag in _REMOVALS for mark in child[:2]):
                settings["runs_on"] = True
        elif tag == _NUMBERING:
            settings["is_item"] = not any(one.tag == f"{W}numId" and one.get(VALUE) == "0" for one in child)
        elif tag == _OUTLINE:
            settings["role"] = Role.NONE if child.get(VALUE) == _BODY_LEVEL else Role.HEADING
        elif tag == _NEW_PAGE:
            settings["starts_page"] = child.get(VALUE) not in OFF
        elif tag == _SECTION:
            settings["section"] = child
    return settings


class Look:
    """The settings of a kind of paragraph, and the styles of the runs that were met in such paragraphs."""

    def __init__(self, styles: "Styles", settings: Settings) -> None:
        self.settings = settings
        self._styles = styles
        self._known: dict[object, Style] = {}

    def style(self, own: Settings, field: str, is_east_asian: bool) -> Style:
        key = (*own.items(), field, is_east_asian)
        if (style := self._known.get(key)) is None:
            named = self._styles.named(own["style"]) if "style" in own else {}
            settings = self.settings | named | own | {"field": field, "name": self.settings.get("name", "")}
            font = settings.get("font", "")
            settings["font"] = self._styles.theme_fonts.get(font, font)
            style = self._known[key] = style_of(settings, is_east_asian)
        return style


class Styles:
    """A file defines hundreds and uses few, so each is worked out when it is first met."""

    def __init__(self, root: Element, theme_fonts: dict[str, str]) -> None:
        self.theme_fonts = theme_fonts
        self._elements = {style.get(f"{W}styleId"): style for style in root.iterchildren(f"{W}style")}
        defaults = (one for one in self._elements.values() if one.get(f"{W}default", "0") not in OFF)
        self._normal = next((one.get(f"{W}styleId") for one in defaults if one.get(f"{W}type") == "paragraph"), None)
        self._defaults: Settings = {"size": 10.0}
        for holder in root.iterchildren(f"{W}docDefaults"):
            for default in holder:
                self._defaults |= _settings(default)
        self._named: dict[str | None, Settings] = {}
        self._looks: dict[object, Look] = {}

    def named(self, identifier: str | None) -> Settings:
        if identifier not in self._named:
            self._named[identifier] = {}  # A style may be based on itself.
            if (element := self._elements.get(identifier)) is not None:
                own = _settings(element)
                self._named[identifier] = self.named(own.pop("base", "")) | own | role_of_style(own.get("name", ""))
        return self._named[identifier]

    def look(self, own: Settings, role: Role) -> Look:
        key = (*own.items(), role)
        if (look := self._looks.get(key)) is None:
            named = self.named(own.get("style")) or self.named(self._normal)
            settings = self._defaults | named | own
            if role or settings.get("role") in (Role.HEADER, Role.FOOTER):  # Authors use these styles in the body too.
                settings["role"] = role
            elif named.get("role") in (Role.TITLE, Role.SUBTITLE):
                settings["role"] = named["role"]
            look = self._looks[key] = Look(self, settings)
        return look


def _settings(style: Element) -> Settings:
    settings: Settings = {}
    for child in style:
        tag = child.tag[len(W) :]
        if tag == "rPr":
            settings |= run_settings(child)
        elif tag == "pPr":
            settings |= paragraph_settings(child)
        elif tag in ("name", "basedOn"):
            settings["name" if tag == "name" else "base"] = child.get(VALUE, "")
    return settings
