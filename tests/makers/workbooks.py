"""Writes workbooks with other people's libraries, for the tests to read: workbooks.py KIND FILE."""
import datetime
import sys
import zipfile

HEADING = ["Move", "Frames", None, None, "Advantage", None]
UNDER = [None, "Startup", "Active", "Recovery", "Hit", "Block"]
RYU = [["Jab", 4, 3, 7.0000000000000009, 4, -1], ["Sweep", 9, "3-5", 23, "KD", -12]]
KEN = [["Jab", 5, 2, 8, 3, -2], ["Throw", 5, 3, 23, 0, None]]


def xlsx(file):
    import openpyxl

    book = openpyxl.Workbook()
    book.active.title = "Read me"
    book.active["A1"] = "Counted in training mode"
    for name, moves in (("Ryu", RYU), ("Ken", KEN), ("Old", KEN)):
        sheet = book.create_sheet(name)
        sheet["B2"] = name + "'s normals"
        for number, row in enumerate([HEADING, UNDER] + moves):
            for place, value in enumerate(row):
                sheet.cell(4 + number, 2 + place, value)
        for area in ("B2:G2", "B4:B5", "C4:E4", "F4:G4"):
            sheet.merge_cells(area)
    book["Old"].sheet_state = "hidden"
    book["Ken"].merge_cells("F7:G7")
    book["Ryu"]["D7"] = datetime.date(2026, 3, 5)
    book["Ryu"]["H6"] = "=C6+D6+E6-1"
    book.save(file)


def ods(file):
    from odf import office, opendocument, style, table, text

    book = opendocument.OpenDocumentSpreadsheet()
    hidden = style.Style(name="hidden", family="table")
    hidden.addElement(style.TableProperties(display="false"))
    book.automaticstyles.addElement(hidden)

    def cell(value, **more):
        if isinstance(value, (int, float)):
            more.update(valuetype="float", value=value)
        made = table.TableCell(**more)
        if value is not None:
            made.addElement(text.P(text=str(value)))
        return made

    def add(sheet, cells, **more):
        row = table.TableRow(**more)
        for each in [table.TableCell()] + cells + [table.TableCell(numbercolumnsrepeated=16000)]:
            row.addElement(each)
        sheet.addElement(row)

    covered = table.CoveredTableCell
    notes = table.Table(name="Read me")
    add(notes, [cell("Counted in training mode")])
    book.spreadsheet.addElement(notes)
    for name, moves in (("Ryu", RYU), ("Ken", KEN), ("Old", KEN)):
        sheet = table.Table(name=name, **({"stylename": hidden} if name == "Old" else {}))
        add(sheet, [])
        add(sheet, [cell(name + "'s normals", numbercolumnsspanned=6), covered(numbercolumnsrepeated=5)])
        add(sheet, [])
        add(sheet, [cell("Move", numberrowsspanned=2), cell("Frames", numbercolumnsspanned=3), covered(), covered(),
                    cell("Advantage", numbercolumnsspanned=2), covered()])
        add(sheet, [covered()] + [cell(value) for value in UNDER[1:]])
        for move in moves:
            cells = [cell(value) for value in move]
            remark = office.Annotation()
            remark.addElement(text.P(text="was 6"))
            cells[0].insertBefore(remark, cells[0].firstChild)
            if move[0] == "Throw":
                cells[4:] = [cell(0, numbercolumnsspanned=2), covered()]
            if move[0] == "Sweep":
                cells[2] = cell("05/03/26", valuetype="date", datevalue="2026-03-05")
            add(sheet, cells)
        add(sheet, [], numberrowsrepeated=1048000)
        book.spreadsheet.addElement(sheet)
    book.save(file)


def with_part(file, name, change):
    """Writes the zip again with one part changed."""
    with zipfile.ZipFile(file) as old:
        parts = {each: old.read(each) for each in old.namelist()}
    parts[name] = change(parts[name])
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for each, content in parts.items():
            new.writestr(each, content)


def cut_short(file):
    xlsx(file)
    with_part(file, "xl/worksheets/sheet3.xml", lambda content: content[:-200])


def endless_rows(file):
    ods(file)
    row = b'<table:table-row table:number-rows-repeated="999999999"><table:table-cell><text:p>x</text:p></table:table-cell></table:table-row>'
    with_part(file, "content.xml", lambda content: content.replace(b"</table:table>", row + b"</table:table>", 1))


def huge(file):
    xlsx(file)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/padding.xml", "x")
        book.getinfo("xl/padding.xml").file_size = 600 << 20


def show(file):
    """Prints each cell of a workbook with its type, which is f for a formula."""
    import openpyxl

    for row in openpyxl.load_workbook(file).active.iter_rows(min_row=2):
        print(" ".join(f"{each.data_type}:{each.value}" for each in row if each.value is not None))


globals()[sys.argv[1]](sys.argv[2])
