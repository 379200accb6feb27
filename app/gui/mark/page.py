from app.gui.page import Page


class MarkPage(Page):
    pass
