from app.gui.page import Page


class SetupPage(Page):
    pass
