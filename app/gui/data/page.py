from app.gui.page import Page


class DataPage(Page):
    pass
