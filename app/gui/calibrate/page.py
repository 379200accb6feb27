from app.gui.page import Page


class CalibratePage(Page):
    pass
