"""A visitor in one tab of the Code drawer."""

from playwright.sync_api import expect


class Coder:
    def __init__(self, visitor, tab):
        self.page = page = visitor.page
        if not page.get_by_role("region", name="Code", exact=True).is_visible():
            visitor.press("Code")
        page.get_by_role("tab", name=tab).click()
        self.panel = page.get_by_role("tabpanel", name=tab)
        self.editor = self.panel.get_by_role("textbox")
        self.picker = self.panel.get_by_role("combobox", name="Start from")
        self.said = self.panel.get_by_role("status")
        self.output = self.panel.get_by_role("log", name="Output")
        self.underlined = self.panel.locator(".cm-lintRange-error")
        self.editor.wait_for()

    def write(self, text):
        self.editor.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def run(self, text, answer):
        self.write(text)
        self.editor.press("Control+Enter")
        expect(self.said).to_contain_text(answer)
