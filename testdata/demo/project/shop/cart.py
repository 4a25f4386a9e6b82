class Cart:
    def __init__(self):
        self.items = []

    def add(self, name, price):
        self.items.append((name, price))
        return self

    def clear(self):
        self.items = []
        return self

    def total(self):
        return sum(price for _, price in self.items)
