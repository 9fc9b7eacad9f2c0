"""A page's forms, and their submission as the HTML standard has it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import islice
from urllib.parse import quote_plus, urlsplit

from selectolax.lexbor import LexborNode
from w3lib.encoding import resolve_encoding

from ontobase.crawl.addresses import is_passing, lasting
from ontobase.crawl.page import Step, WebPage, attribute, is_hidden, lineage, names_of, text_in
from ontobase.crawl.wording import has, is_named, plain, word
from ontobase.sources.web import Request, shown_url

Values = Mapping[str, tuple[str, ...]]
"""What is chosen or typed, by the name of its field."""

_CONTROLS = "input,select,textarea,button"
_BUTTONS = ("submit", "image")
_OWN_KINDS = {"hidden", "checkbox", "radio", "password", "file", "reset", "button", "email", "number", *_BUTTONS}
_NOT_TYPED = {"date", "month", "week", "time", "datetime-local", "color", "range"}
_NEWLINE = re.compile(r"\r\n?|\n")
_RANDOM = re.compile(r"(?=.*\d)[\w+/=:.-]{12,}")
_LONGEST_LABEL = 60
_MOST_NAMED = 200


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    marks: frozenset[tuple[str, str]] = frozenset()
    """What its group, its classes and its data attributes say, which may be another list's choice.

    That of a data attribute comes after its name.
    """


@dataclass
class Control:
    """One element of a form."""

    node: LexborNode
    kind: str
    name: str
    values: tuple[str, ...]
    """What it sends if it is left alone."""
    choices: list[Choice] = field(default_factory=list)


@dataclass
class Field:
    """What a visitor can set: a text box, a list, or the radio buttons or check boxes of one name."""

    name: str
    kind: str
    label: str
    default: tuple[str, ...]
    choices: list[Choice]
    is_required: bool
    attributes: Mapping[str, str | None]

    @property
    def words(self) -> str:
        return plain(self.label, self.name)

    @property
    def is_typed(self) -> bool:
        return self.kind in ("text", "number")


class Form:
    def __init__(self, page: WebPage, node: LexborNode, controls: list[Control]) -> None:
        self.page, self.node, self.controls = page, node, controls
        self.buttons = [one for one in controls if one.kind in _BUTTONS]
        self.submitter = min(self.buttons, key=_button_rank, default=None)

    def _setting(self, name: str, button: Control | None) -> str:
        """A button may override its form's action, method and encoding."""
        own = button.node.attributes if button else {}
        return ((own[f"form{name}"] or "") if f"form{name}" in own else attribute(self.node, name)).strip()

    def action(self, button: Control | None = None) -> str | None:
        written = self._setting("action", button or self.submitter)
        return self.page.resolve(written) if written else self.page.url

    def posts(self, button: Control | None = None) -> bool:
        return self._setting("method", button or self.submitter).lower() == "post"

    def fields(self) -> list[Field]:
        labels = {attribute(one, "for"): one for one in reversed(self.page.tree.css("label[for]"))}
        fields: dict[str, Field] = {}
        for control in self.controls:
            if control.name and control.kind not in ("hidden", "reset", "button", *_BUTTONS):
                _add_field(fields, control, _label(control, labels, self.page))
        return list(fields.values())

    def tokens(self) -> Values:
        """The hidden fields that belong to a session."""
        hidden = ((one.name, one.values[0]) for one in self.controls if one.kind == "hidden")
        return {name: (value,) for name, value in hidden if is_passing(name, value) or _RANDOM.fullmatch(value)}

    def hazard(self, button: Control | None = None, turns_page: bool = False) -> str | None:
        """Why it must never be submitted, if it does more than look something up."""
        button, kinds = button or self.submitter, {one.kind for one in self.controls}
        caption, path = caption_of(button) if button else "", plain(urlsplit(self.action(button) or "").path)
        names = plain(*(one.name for one in self.controls if one.kind in ("text", "number", "email")))
        orders = plain(*(value for one in self.controls if is_named(one.name, "actions") for value in one.values))
        is_search = has(caption, "searching", "next", "more")
        # A shop may well have its search under /buy.
        said = f"{caption} {orders} {'' if is_search and not self.posts(button) else path.rpartition(' ')[2]}"
        said += "" if is_search else f" {names_of(self.node)} {path if self.posts(button) else ''}"
        # "Go" and "Continue" may stand under any form, and a POST is how most things are changed.
        is_unexplained = self.posts(button) and not (turns_page or _looks_up(caption))
        deeds = f"{caption} | {names}"
        if "password" in kinds or has(said, "logging in") or (is_unexplained and has(names, "credentials")):
            return "it logs in"
        if "file" in kinds:
            return "it uploads"
        is_paid = any(attribute(one.node, "autocomplete").startswith("cc-") for one in self.controls)
        is_order = is_unexplained and (has(deeds, "ordering goods") or is_named(caption, "booking"))
        if is_paid or has(said, "buying") or has(names, "cards") or is_order:
            return "it buys"
        is_letter = "email" in kinds or has(names, "mail") or ("textarea" in kinds and not has(names, "searching"))
        is_request = is_unexplained and (is_letter or has(deeds, "requests"))
        if has(said, "changing") or (is_letter and not is_search) or is_request:
            return "it sends or changes something"
        return None

    def submit(self, values: Values, button: Control | None = None) -> Step:
        is_search, button = button is None and self.submitter is not None, button or self.submitter
        action, entries = urlsplit(self.action(button) or "")._replace(fragment=""), list(self._entries(values, button))
        # The hidden fields of a search only carry its session. Those of a pager may be the cursor.
        tokens = self.tokens() if is_search else {}
        named = self._urlencoded([one for one in entries if not is_passing(*one) and one[0] not in tokens])
        if not self.posts(button):
            url = action._replace(query=self._urlencoded(entries)).geturl()
            return Step(Request(url), lasting(action._replace(query=named).geturl()))
        named = named if len(named) <= _MOST_NAMED else blake2b(named.encode(), digest_size=8).hexdigest()
        body, content_type = self._body(entries, self._setting("enctype", button).lower())
        return Step(Request(action.geturl(), body, content_type), shown_url(f"{lasting(action.geturl())}#{named}"))

    def _entries(self, values: Values, button: Control | None) -> Iterator[tuple[str, str]]:
        """In the order of the page. A field that is set stands where its first control does."""
        done = set()
        for control in self.controls:
            name = control.name
            if control.kind == "image" and control is button:
                yield from ((f"{name}.{axis}" if name else axis, "0") for axis in "xy")
            elif (
                not name or control.kind in ("reset", "button") or (control.kind in _BUTTONS and control is not button)
            ):
                continue
            elif control.kind == "hidden" and name.lower() == "_charset_":
                yield name, self._encoding.upper()
            elif name not in values or (control.kind == "hidden" and self._has_twin(control)):
                yield from ((name, value) for value in control.values)
            elif name not in done:
                done.add(name)
                yield from ((name, value) for value in values[name])
        yield from ((name, value) for name in values if name not in done for value in values[name])

    def _has_twin(self, control: Control) -> bool:
        """A hidden field often gives the value for a check box of its name that is left empty."""
        return any(one.name == control.name and one.kind != "hidden" for one in self.controls)

    @property
    def _encoding(self) -> str:
        labels = attribute(self.node, "accept-charset").replace(",", " ").split()
        name = next(filter(None, map(resolve_encoding, labels)), "utf-8") if labels else self.page.encoding
        return "utf-8" if name.startswith("utf") else name

    def _bytes(self, text: str) -> bytes:
        return _NEWLINE.sub("\r\n", text).encode(self._encoding, "xmlcharrefreplace")

    def _urlencoded(self, entries: Sequence[tuple[str, str]]) -> str:
        pairs = ("=".join(quote_plus(self._bytes(part), safe="*") for part in entry) for entry in entries)
        return "&".join(pairs).replace("~", "%7E")

    def _body(self, entries: Sequence[tuple[str, str]], enctype: str) -> tuple[bytes, str]:
        if enctype == "text/plain":
            return self._bytes("".join(f"{name}={value}\n" for name, value in entries)), enctype
        if enctype != "multipart/form-data":
            return self._urlencoded(entries).encode(), "application/x-www-form-urlencoded"
        boundary = blake2b(repr(entries).encode(), digest_size=16).hexdigest()
        escaped = ((_NEWLINE.sub("%0D%0A", name).replace('"', "%22"), value) for name, value in entries)
        parts = (f'--{boundary}\nContent-Disposition: form-data; name="{name}"\n\n{value}\n' for name, value in escaped)
        return self._bytes(f"{''.join(parts)}--{boundary}--\n"), f"{enctype}; boundary={boundary}"


def forms_of(page: WebPage) -> list[Form]:
    nodes = page.tree.css("form")
    controls: dict[int, list[Control]] = {node.mem_id: [] for node in nodes}
    left_open: LexborNode | None = None
    for node in page.tree.css(f"form,{_CONTROLS}") if nodes else ():
        if node.tag == "form":
            # A form that is opened between a table's rows is left empty by the parser, and owns what follows.
            left_open = node if node.parent and node.parent.tag in ("table", "tbody", "tr") else None
        elif (owner := _owner(node, page, left_open)) and owner.mem_id in controls and not _is_disabled(node):
            controls[owner.mem_id].append(_control(node))
    for own in controls.values():
        _keep_last_radios(own)
    return [Form(page, node, controls[node.mem_id]) for node in nodes]


def caption_of(button: Control) -> str:
    node = button.node
    shown = text_in(node) if node.tag == "button" else attribute(node, "alt" if button.kind == "image" else "value")
    return plain(shown or attribute(node, "aria-label") or attribute(node, "title") or button.name)


def _looks_up(caption: str) -> bool:
    """Whether a button says that it searches."""
    rest = word("vague buttons").sub("", caption)
    return has(rest, "searching")


def _button_rank(button: Control) -> tuple[bool, bool]:
    caption = caption_of(button)
    return has(caption, "resetting", "next", "previous") or caption.isdecimal(), not has(caption, "searching")


def _owner(node: LexborNode, page: WebPage, left_open: LexborNode | None) -> LexborNode | None:
    if "form" in node.attributes:
        return page.by_id.get(attribute(node, "form"))
    around = list(lineage(node))
    table = next((one for one in lineage(left_open) if one.tag == "table"), None)
    is_in_table = table is not None and any(one.mem_id == table.mem_id for one in around)
    return next((one for one in around if one.tag == "form"), left_open if is_in_table else None)


def _is_disabled(node: LexborNode) -> bool:
    inner = node
    for one in lineage(node):
        is_off = "disabled" in one.attributes and (one is node or (one.tag == "fieldset" and inner.tag != "legend"))
        if is_off or one.tag == "datalist":
            return True
        inner = one
    return False


def _control(node: LexborNode) -> Control:
    attributes, name, value = node.attributes, attribute(node, "name"), attribute(node, "value")
    kind = attribute(node, "type").lower()
    if node.tag == "select":
        return _select(node, name)
    if node.tag == "textarea":
        return Control(node, "hidden" if _is_fixed(node) else "textarea", name, (node.text(),))
    if node.tag == "button":
        return Control(node, kind if kind in ("reset", "button") else "submit", name, (value,))
    if kind in ("checkbox", "radio"):
        value = value if "value" in attributes else "on"
        return Control(node, kind, name, (value,) if "checked" in attributes else (), [Choice(value, "")])
    if kind in _OWN_KINDS or kind in _NOT_TYPED:
        return Control(node, kind, name, (value,))
    return Control(node, "hidden" if _is_fixed(node) else "text", name, (_NEWLINE.sub("", value),))


def _is_fixed(node: LexborNode) -> bool:
    """A box that no visitor sees is a trap for robots, or a script's own."""
    form = next((one for one in lineage(node) if one.tag == "form"), node)
    return "readonly" in node.attributes or (is_hidden(node) and not is_hidden(form))


def _select(node: LexborNode, name: str) -> Control:
    def choice(option: LexborNode) -> Choice:
        value = attribute(option, "value") if "value" in option.attributes else text_in(option)
        return Choice(
            value, text_in(option), frozenset(one for one in _marks(option) if one[1] not in ("", plain(value)))
        )

    def is_on(option: LexborNode) -> bool:
        return not any("disabled" in one.attributes for one in islice(lineage(option), 2))

    options, size = node.css("option"), attribute(node, "size").strip()
    usable = list(filter(is_on, options))
    selected = [one for one in options if "selected" in one.attributes]
    is_multiple = "multiple" in node.attributes
    if not is_multiple:
        selected = selected[-1:] or ([] if size.isdecimal() and size not in ("0", "1") else usable[:1])
    values = tuple(choice(one).value for one in selected if is_on(one))
    return Control(node, "multiple" if is_multiple else "select", name, values, list(map(choice, usable)))


def _marks(option: LexborNode) -> Iterator[tuple[str, str]]:
    for node in (one for one in islice(lineage(option), 2) if one.tag in ("option", "optgroup")):
        yield from (("", plain(one)) for one in attribute(node, "class").split())
        yield "", plain(attribute(node, "label"))
        yield from ((plain(name[5:]), plain(text)) for name, text in node.attributes.items() if name[:5] == "data-")


def _keep_last_radios(controls: list[Control]) -> None:
    checked = set()
    for control in reversed(controls):
        if control.kind == "radio" and control.values:
            control.values = () if control.name in checked else control.values
            checked.add(control.name)


def _add_field(fields: dict[str, Field], control: Control, label: str) -> None:
    attributes, choices = control.node.attributes, control.choices
    if control.kind in ("radio", "checkbox"):
        choices = [Choice(choices[0].value, label)]
        group = next((one.css_first("legend") for one in lineage(control.node) if one.tag == "fieldset"), None)
        if known := fields.get(control.name):
            known.choices += choices
            known.default += control.values
            known.is_required |= "required" in attributes
            known.label = text_in(group) if group else ""
            return
    is_required = "required" in attributes or attributes.get("aria-required") == "true"
    fields.setdefault(
        control.name, Field(control.name, control.kind, label, control.values, choices, is_required, attributes)
    )


def _label(control: Control, labels: Mapping[str, LexborNode], page: WebPage) -> str:
    """What the markup ties to it, or else the words beside it."""
    node = control.node
    tied = labels.get(attribute(node, "id") or "\0") or page.by_id.get(attribute(node, "aria-labelledby") or "\0")
    tied = tied or next((one for one in lineage(node) if one.tag == "label"), None)
    stated = (_own_text(tied) if tied else "") or attribute(node, "aria-label") or attribute(node, "title")
    label = stated or _beside(node, "next" if control.kind in ("radio", "checkbox") else "prev")
    return (label or attribute(node, "placeholder"))[:_LONGEST_LABEL].strip(" :*")


def _own_text(node: LexborNode) -> str:
    texts = (one for one in node.traverse(include_text=True) if one.is_text_node)
    return " ".join(" ".join(one.text() for one in texts if one.parent and one.parent.tag != "option").split())


def _beside(node: LexborNode, direction: str) -> str:
    for around in islice(lineage(node), 3):
        other = None if around.tag == "form" else getattr(around, direction)
        while other is not None:
            if other.is_element_node and other.css_first(_CONTROLS):
                return ""
            if not other.is_comment_node and other.tag not in ("script", "style") and (text := text_in(other)):
                return text
            other = getattr(other, direction)
        if around.tag == "form":
            break
    return ""
