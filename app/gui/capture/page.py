from app.gui.page import Page


class CapturePage(Page):
    pass
