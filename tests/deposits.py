"""Folders to appraise."""

import io
import zipfile

from office_files import docx_of, w_paragraph, w_run

EMAIL, PHONE, CARD, IBAN = (
    "marisol.quenby@example.org",
    "(415) 555-0123",
    "4111 1111 1111 1111",
    "GB82 WEST 1234 5698 7654 32",
)
SENTENCES = [
    "A storm surge reached the outer breakwater shortly after midnight and flooded the lower quays.",
    "The harbour board had raised the sea wall only two winters before, at great expense to the town.",
    "Fishermen who remembered the last storm surge moved their boats up the river in good time.",
    "Gauges along the coast recorded water a full metre above the predicted spring tide.",
    "Engineers now believe that such a storm surge may return once in every twenty years.",
    "Their report recommends a barrier at the narrows, and new pumps behind the railway embankment.",
]
ESSAY = " ".join(SENTENCES)


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def word_file(title, text):
    heading = "<w:p>" + w_run(title, '<w:sz w:val="48"/>') + "</w:p>"
    return docx_of(heading + w_paragraph(text))
