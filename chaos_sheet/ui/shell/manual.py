"""The manual, read from the files that ship with the app."""

import re
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QWidget

from chaos_sheet.bundled import MANUAL
from chaos_sheet.ui import theme
from chaos_sheet.ui.text_size import pane_width
from chaos_sheet.ui.widgets.basics import row
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine

_CONTENTS_ROW = re.compile(r"^\| \[(.+?)\]\((.+?\.md)\)", re.MULTILINE)
_IMAGE_TAG = re.compile(r'<img src="([^"]+)"[^>]*>')
_MAX_PICTURE_WIDTH = 720
_MAX_PICTURE_HEIGHT = 560


class Manual(Dialog):
    """A dialog that shows the manual's list of pages beside the page chosen."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "The manual", "Close", can_cancel=False)
        self.contents = LineTable("Pages", [""])
        self.page = QTextBrowser()
        pages = _CONTENTS_ROW.findall((MANUAL / "README.md").read_text("utf-8"))
        self.contents.show_lines([TableLine(name, [title]) for title, name in pages])
        self.contents.setFixedWidth(pane_width(230))
        self.page.setAccessibleName("The page")
        self.page.setOpenLinks(False)
        self.page.document().setDocumentMargin(18)
        self.arrange(row(self.contents, self.page, spacing=12))
        self.resize(1100, 680)
        self.contents.chosen.connect(self._show_page)
        self.page.anchorClicked.connect(self._follow_link)
        self._show_page()

    def changeEvent(self, event: QEvent) -> None:
        """Shows the page again in a new theme, as its colours are written into its text."""
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange and self.isVisible():
            scroll_bar = self.page.verticalScrollBar()
            position = scroll_bar.value()
            self._show_page()
            scroll_bar.setValue(position)

    def _follow_link(self, link: QUrl) -> None:
        if link.path():
            self.contents.show_lines(self.contents.lines.rows, lambda name: name == link.path())
            self._show_page()
        self.page.scrollToAnchor(link.fragment())

    def _show_page(self) -> None:
        from markdown_it import MarkdownIt

        markdown = (MANUAL / self.contents.value).read_text("utf-8")
        html = MarkdownIt().enable("table").render(markdown)
        html = re.sub(r"<h2>(.*?)</h2>", _heading_with_anchor, html)
        line_colour = theme.colour("line").name()
        accent = theme.colour("accent").name()
        self.page.document().setDefaultStyleSheet(
            f"h1, h2 {{ color: {accent} }} table {{ border-collapse: collapse }} "
            f"td, th {{ border: 1px solid {line_colour}; padding: 4px; text-align: left }} "
            "pre { white-space: pre-wrap }"
        )
        html = _IMAGE_TAG.sub(lambda match: self._add_picture(MANUAL / match[1]), html)
        self.page.setHtml(html)

    def _add_picture(self, path: Path) -> str:
        """Adds a scaled picture to the page's resources, and returns an `<img>` tag for it.

        It is scaled here because Qt's rich text has no percentage widths and shrinks coarsely.
        """
        ratio = self.devicePixelRatio()
        fit = Qt.AspectRatioMode.KeepAspectRatio
        image = QImage(str(path)).scaled(
            round(_MAX_PICTURE_WIDTH * ratio),
            round(_MAX_PICTURE_HEIGHT * ratio),
            fit,
            Qt.TransformationMode.SmoothTransformation,
        )
        self.page.document().addResource(
            QTextDocument.ResourceType.ImageResource, QUrl(path.name), image
        )
        return f'<img src="{path.name}" width="{round(image.width() / ratio)}">'


def _heading_with_anchor(match: re.Match[str]) -> str:
    heading = match[1]
    return f'<h2><a name="{_slug(heading)}"></a>{heading}</h2>'


def _slug(heading: str) -> str:
    """Returns the name by which Markdown links refer to a heading."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
