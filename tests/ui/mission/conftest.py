import pytest

from commandos.ui.toolkit import text_drawing


@pytest.fixture
def written(monkeypatch):
    """Where each text was last written."""
    boxes, write = {}, text_drawing.write

    def noting(surface, text, *more, **keys):
        boxes[text] = write(surface, text, *more, **keys)
        return boxes[text]

    monkeypatch.setattr(text_drawing, "write", noting)
    return boxes
