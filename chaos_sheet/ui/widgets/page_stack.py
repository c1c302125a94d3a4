"""A stack of pages, of which one is on show."""

from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget


class PageStack(QStackedWidget):
    """A stack in which a hidden page does not set the window's least size."""

    def __init__(self) -> None:
        super().__init__()
        self.currentChanged.connect(self._size_by_current_page)

    def addWidget(self, page: QWidget) -> int:
        number = super().addWidget(page)
        self._size_by_current_page()
        return number

    def _size_by_current_page(self) -> None:
        for number in range(self.count()):
            is_current = number == self.currentIndex()
            policy = QSizePolicy.Policy.Preferred if is_current else QSizePolicy.Policy.Ignored
            page = self.widget(number)
            assert page is not None
            page.setSizePolicy(policy, policy)
