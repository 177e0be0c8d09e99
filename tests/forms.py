from html.parser import HTMLParser


class _Form(HTMLParser):
    def __init__(self):
        super().__init__()
        self.data, self.open = {}, None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name = attributes.get("name", "")
        if "__prefix__" in name:
            self.open = None
        elif tag == "input" and attributes.get("type") in ("checkbox", "radio"):
            if "checked" in attributes:
                self.data[name] = attributes.get("value", "on")
        elif tag == "input" and name and attributes.get("type") != "submit":
            self.data[name] = attributes.get("value", "")
        elif tag in ("select", "textarea"):
            self.open = (tag, name)
        elif tag == "option" and self.open and ("selected" in attributes or self.open[1] not in self.data):
            self.data[self.open[1]] = attributes["value"]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None

    def handle_data(self, text):
        if self.open and self.open[0] == "textarea":
            self.data[self.open[1]] = text.removeprefix("\n")


def form_data(response):
    """What a browser would send from the page's fields, untouched."""
    form = _Form()
    form.feed(response.text)
    return form.data
