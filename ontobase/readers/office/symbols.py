"""Text in the fonts Symbol and Wingdings, whose codes stand for other signs than in any other font.

Files keep such a code in the private range from U+F000, or as the Latin letter that has it.
"""

from string import ascii_letters

from ontobase.readers.office.flow import TICKED, UNTICKED

_PRIVATE = 0xF000
_SYMBOL = {
    0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
    0x61: "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…",
    0xC0: "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
    0xF1: "⟩∫",
}
"""By their first codes. The parts of tall brackets are left out."""
_SIGNS = {_PRIVATE + code: sign for first, signs in _SYMBOL.items() for code, sign in enumerate(signs, first)}
_FONTS = {
    "symbol": _SIGNS | {ord(letter): _SIGNS[_PRIVATE + ord(letter)] for letter in ascii_letters},
    "wingdings": dict.fromkeys((0xF0FE, 0xF0FD, 0xF078), TICKED) | dict.fromkeys((0xF0A8, 0xF06F), UNTICKED),
}


def as_shown(text: str, font: str) -> str:
    return text.translate(signs) if (signs := _FONTS.get(font.lower())) else text


def private(code: int) -> str:
    return chr(_PRIVATE | code & 0xFF)


def private_as_shown(text: str, font: str) -> str:
    """For a run that has one font for its letters, and this one for its private codes."""
    return "".join(as_shown(one, font) if ord(one) & ~0xFF == _PRIVATE else one for one in text)
