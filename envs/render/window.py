"""A window that shows pictures slowly enough to follow."""

import time
import tkinter

from PIL import Image, ImageOps, ImageTk

FRAME_SECONDS = 0.25
POLL_SECONDS = 0.01
SCREEN_SHARE = 0.9  # leaves room for title bars and docks


class Window:
    """It has no thread of its own, so it answers the desktop only during `show`."""

    def __init__(self) -> None:
        self._root = tkinter.Tk()
        self._root.resizable(width=False, height=False)
        self._root.protocol("WM_DELETE_WINDOW", self.close)
        self._label = tkinter.Label(self._root, borderwidth=0)
        self._label.pack()
        self._photo: ImageTk.PhotoImage | None = None  # Tk keeps no reference to what it shows
        self._due = 0.0
        self.is_open = True

    def show(self, picture: Image.Image, title: str) -> None:
        try:
            photo = ImageTk.PhotoImage(self._fitted(picture), master=self._root)
            self._wait()
            self._label.configure(image=photo)
            self._photo = photo
            self._root.title(title)
            self._root.update()
        except tkinter.TclError:  # closed under us
            self.is_open = False
        self._due = time.monotonic() + FRAME_SECONDS

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self._root.destroy()

    def _wait(self) -> None:
        while time.monotonic() < self._due:
            self._root.update()
            time.sleep(POLL_SECONDS)

    def _fitted(self, picture: Image.Image) -> Image.Image:
        width = int(self._root.winfo_screenwidth() * SCREEN_SHARE)
        height = int(self._root.winfo_screenheight() * SCREEN_SHARE)
        if picture.width <= width and picture.height <= height:
            return picture
        return ImageOps.contain(picture, (width, height))
