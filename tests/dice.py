class Script:
    """Dice that show the given faces in turn, and fail on any roll that the test didn't expect."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def show(self, *faces):
        assert not self.faces, f"faces were left over: {self.faces}"
        self.faces = list(faces)

    def __call__(self, sides):
        assert self.faces, f"an unexpected D{sides} was rolled"
        face = self.faces.pop(0)
        assert 1 <= face <= sides, f"a D{sides} can't show {face}"
        return face
