"""The manual, read from the files that ship with the app."""

import re
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QWidget

from chaos_sheet.bundled import MANUAL
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import row
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine

_LISTED = re.compile(r"^\| \[(.+?)\]\((.+?\.md)\)", re.MULTILINE)
_PICTURE = re.compile(r'<img src="([^"]+)"[^>]*>')
_WIDEST = 720
_TALLEST = 560


class Manual(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "The manual", "Close", can_cancel=False)
        self.contents = LineTable("Pages", [""])
        self.page = QTextBrowser()
        listed = _LISTED.findall((MANUAL / "README.md").read_text("utf-8"))
        self.contents.show_lines([TableLine(name, [title]) for title, name in listed])
        self.contents.setFixedWidth(230)
        self.page.setAccessibleName("The page")
        self.page.setOpenLinks(False)
        self.page.document().setDocumentMargin(18)
        self.arrange(row(self.contents, self.page, spacing=12))
        self.resize(1100, 680)
        self.contents.chosen.connect(self._show)
        self.page.anchorClicked.connect(self._follow)
        self._show()

    def _follow(self, link: QUrl) -> None:
        if link.path():
            self.contents.show_lines(self.contents.lines.rows, lambda name: name == link.path())
            self._show()
        self.page.scrollToAnchor(link.fragment())

    def _show(self) -> None:
        from markdown_it import MarkdownIt

        html = (
            MarkdownIt().enable("table").render((MANUAL / self.contents.value).read_text("utf-8"))
        )
        html = re.sub(
            r"<h2>(.*?)</h2>", lambda m: f'<h2><a name="{_slug(m[1])}"></a>{m[1]}</h2>', html
        )
        document, line, accent = (
            self.page.document(),
            *(theme.colour(c).name() for c in ("line", "accent")),
        )
        document.setDefaultStyleSheet(
            f"h1, h2 {{ color: {accent} }} table {{ border-collapse: collapse }} "
            f"td, th {{ border: 1px solid {line}; padding: 4px; text-align: left }} "
            "pre { white-space: pre-wrap }"
        )
        self.page.setHtml(_PICTURE.sub(lambda m: self._picture(MANUAL / m[1]), html))

    def _picture(self, path: Path) -> str:
        """Scaled here, since Qt's rich text knows no percentages and shrinks coarsely."""
        ratio = self.devicePixelRatio()
        fit = Qt.AspectRatioMode.KeepAspectRatio
        image = QImage(str(path)).scaled(
            round(_WIDEST * ratio),
            round(_TALLEST * ratio),
            fit,
            Qt.TransformationMode.SmoothTransformation,
        )
        self.page.document().addResource(
            QTextDocument.ResourceType.ImageResource, QUrl(path.name), image
        )
        return f'<img src="{path.name}" width="{round(image.width() / ratio)}">'


def _slug(heading: str) -> str:
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
