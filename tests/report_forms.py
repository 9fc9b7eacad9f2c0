"""Documentation pages for tests, in the editions' own arrangements. A box is `(left, top, right, bottom, caption, field)`."""

from html import escape

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from typesetting import HEIGHT

SF_298_OF_1989 = "REPORT DOCUMENTATION PAGE", "Standard Form 298 (Rev. 2-89)", [
    (40, 90, 200, 125, "1. AGENCY USE ONLY (Leave blank)", ""), (200, 90, 350, 125, "2. REPORT DATE", "date"),
    (350, 90, 560, 125, "3. REPORT TYPE AND DATES COVERED", "period"),
    (40, 125, 410, 185, "4. TITLE AND SUBTITLE", "title"), (410, 125, 560, 245, "5. FUNDING NUMBERS", "funding"),
    (40, 185, 410, 245, "6. AUTHOR(S)", "authors"),
    (40, 245, 410, 305, "7. PERFORMING ORGANIZATION NAME(S) AND ADDRESS(ES)", "performer"),
    (410, 245, 560, 305, "8. PERFORMING ORGANIZATION REPORT NUMBER", "number"),
    (40, 305, 410, 365, "9. SPONSORING/MONITORING AGENCY NAME(S) AND ADDRESS(ES)", "sponsor"),
    (410, 305, 560, 365, "10. SPONSORING/MONITORING AGENCY REPORT NUMBER", "sponsor's number"),
    (40, 365, 560, 405, "11. SUPPLEMENTARY NOTES", "notes"), (40, 405, 560, 500, "13. ABSTRACT (Maximum 200 words)", "abstract"),
]  # fmt: skip
SF_298_OF_1998 = "REPORT DOCUMENTATION PAGE", "Standard Form 298 (Rev. 8-98)", [
    (40, 90, 210, 125, "1. REPORT DATE (DD-MM-YYYY)", "date"), (210, 90, 390, 125, "2. REPORT TYPE", ""),
    (390, 90, 560, 125, "3. DATES COVERED (From - To)", "period"),
    (40, 125, 390, 215, "4. TITLE AND SUBTITLE", "title"), (390, 125, 560, 155, "5a. CONTRACT NUMBER", "contract"),
    (390, 155, 560, 185, "5b. GRANT NUMBER", ""), (390, 185, 560, 215, "5c. PROGRAM ELEMENT NUMBER", "element"),
    (40, 215, 390, 275, "6. AUTHOR(S)", "authors"), (390, 215, 560, 245, "5d. PROJECT NUMBER", "element"),
    (390, 245, 560, 275, "5e. TASK NUMBER", ""),
    (40, 275, 390, 335, "7. PERFORMING ORGANIZATION NAME(S) AND ADDRESS(ES)", "performer"),
    (390, 275, 560, 335, "8. PERFORMING ORGANIZATION REPORT NUMBER", "number"),
    (40, 335, 390, 415, "9. SPONSORING/MONITORING AGENCY NAME(S) AND ADDRESS(ES)", "sponsor"),
    (390, 335, 560, 370, "10. SPONSOR/MONITOR'S ACRONYM(S)", ""),
    (390, 370, 560, 415, "11. SPONSOR/MONITOR'S REPORT NUMBER(S)", "sponsor's number"),
    (40, 415, 560, 455, "13. SUPPLEMENTARY NOTES", "notes"), (40, 455, 560, 540, "14. ABSTRACT", "abstract"),
]  # fmt: skip
DOT_F_1700_7 = "Technical Report Documentation Page", "Form DOT F 1700.7 (8-72)", [
    (40, 90, 220, 125, "1. Report No.", "sponsor's number"), (220, 90, 380, 125, "2. Government Accession No.", "element"),
    (380, 90, 560, 125, "3. Recipient's Catalog No.", ""),
    (40, 125, 380, 195, "4. Title and Subtitle", "title"), (380, 125, 560, 160, "5. Report Date", "date"),
    (380, 160, 560, 195, "6. Performing Organization Code", "element"),
    (40, 195, 380, 250, "7. Author(s)", "authors"), (380, 195, 560, 250, "8. Performing Organization Report No.", "number"),
    (40, 250, 380, 320, "9. Performing Organization Name and Address", "performer"),
    (380, 250, 560, 285, "10. Work Unit No. (TRAIS)", ""), (380, 285, 560, 320, "11. Contract or Grant No.", "contract"),
    (40, 320, 380, 380, "12. Sponsoring Agency Name and Address", "sponsor"),
    (380, 320, 560, 380, "13. Type of Report and Period Covered", "period"),
    (40, 380, 560, 420, "15. Supplementary Notes", "notes"), (40, 420, 560, 500, "16. Abstract", "abstract"),
]  # fmt: skip

ENTRIES = {
    "title": "Scour at Bridge Piers in Tidal Channels: Field Measurements and a Model of the Storms of January 2016",
    "authors": "Maren Okafor, John R. Reed and Karin Lindqvist",
    "date": "March 2018",
    "period": "Final, May 2015 - June 2017",
    "funding": "PE 61102F\nWU 505-90-52-01\nC N00014-92-C-1234",
    "contract": "N00014-92-C-1234",
    "element": "61102F",
    "number": "WCI-TR-2018-04",
    "sponsor's number": "HB/CR-18/207",
    "performer": "Westhaven Coastal Institute\n12 Quay Street\nWesthaven, ME 04101",
    "sponsor": "Harbor Board\nWashington, DC 20590",
    "notes": "Project manager: Anna Weber. Supersedes WCI-TR-2016-01 of April 2016.",
    "abstract": "Author and title indexes follow the text. The depth of scour was measured at nine piers over two winters.",
}


def add_form(
    press, edition, entries=ENTRIES, ruled=True, beside=False, values_last=False, drop=0, fillable=False, indent=0
):
    """With `beside`, a value starts on its caption's line if there is room. `values_last` writes them after the form."""
    name, footer, boxes = edition
    press.put(150, 75, name, 12, "Helvetica-Bold").put(400, boxes[-1][3] + 14, footer, 8)
    values = []
    for left, top, right, bottom, caption, field in boxes:
        if ruled:
            press.rect(left, HEIGHT - bottom, right - left, bottom - top)
        rows = simpleSplit(caption, "Helvetica-Bold", 8, right - left - indent - 8)
        for index, row in enumerate(rows):
            press.put(left + indent + 4 + 9 * bool(index), top + 10 + 9 * index, row, 8, "Helvetica-Bold")
        y, text = top + 13 + 9 * len(rows) + drop, entries.get(field, "")
        if fillable:
            press.acroForm.textfield(
                value=text, x=left + 4, y=HEIGHT - bottom + 2, width=right - left - 8, height=bottom - y + 8,
                fontSize=9, borderWidth=0, fieldFlags="multiline", maxlen=0,
            )  # fmt: skip
            continue
        x = left + 10 + stringWidth(caption, "Helvetica-Bold", 8)
        if beside and text and len(rows) == 1 and right - x > 80:
            first = simpleSplit(text, "Times-Roman", 10, right - x - 4)[0]
            values.append((x, top + 10, [first]))
            text = text[len(first) :].strip()
        values.append((left + 4, y, simpleSplit(text, "Times-Roman", 10, right - left - 8)))
        while values and not values_last:
            press.stack(*values.pop(0), step=11, font="Times-Roman")
    for value in values:
        press.stack(*value, step=11, font="Times-Roman")
    return press


def add_cover(press):
    press.put(400, 70, "WCI-TR-2018-99", 12).stack(120, 200, ["Scour at Piers", "in Tidal Channels"], 30, size=24)
    press.put(120, 300, "Samir Haddad and Alice Byrne", 14).put(120, 322, "Larkin College, Westhaven", 12)
    press.put(120, 400, "June 2019", 12).stack(120, 600, ["Prepared for", "Harbor Research Center"], 15, size=12)
    return press.put(120, 660, "Contract No. HB-77-310", 12)


def as_table(edition, caption_cells=False):
    """A web page. With `caption_cells`, each row is a caption and its value."""
    name, footer, boxes = edition
    rows = {}
    for _, top, _, _, caption, field in boxes:
        value = escape(ENTRIES.get(field, "")).replace("\n", "<br>")
        cell = f"<td><b>{caption}</b>{'</td><td>' if caption_cells else '<br>'}{value}</td>"
        rows.setdefault(caption if caption_cells else top, []).append(cell)
    table = "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows.values())
    return f'<html><body><p>{name}</p><table border="1" cellspacing="0">{table}</table><p>{footer}</p></body></html>'
