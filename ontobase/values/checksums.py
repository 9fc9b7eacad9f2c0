"""Check digits, which tell a real number from any other of the same shape."""

from enum import StrEnum, auto


class Checksum(StrEnum):
    LUHN = auto()
    """Of payment cards and IMEIs (ISO/IEC 7812)."""
    IBAN = auto()
    """Of bank accounts (ISO 13616)."""

    def holds(self, text: str) -> bool:
        """Spaces and marks do not count."""
        if self is Checksum.LUHN:
            digits = [int(one) for one in reversed(text) if one.isdecimal()]
            total = sum(digits[::2]) + sum(sum(divmod(2 * one, 10)) for one in digits[1::2])
            return len(digits) > 1 and total % 10 == 0
        places = [int(one, 36) for one in text if one.isascii() and one.isalnum()]
        return 4 < len(places) <= 34 and int("".join(map(str, places[4:] + places[:4]))) % 97 == 1
