"""Dice for the pure code, in place of `random.Random`."""


class Loaded:
    """Dice that show the given faces, and then ones."""

    def __init__(self, faces):
        self.faces = list(faces)

    def randint(self, low, high):
        return self.faces.pop(0) if self.faces else low
