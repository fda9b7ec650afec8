"""Upload a file in small pieces. Jupyter's server drops, in silence, any message over 10 MB."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any

import anywidget
import traitlets

from linreg_helpers.language import _
from linreg_helpers.own_data.reading.limits import check_size
from linreg_helpers.own_data.saving import copy_without_replacing

UPLOADS = Path("uploads")  # beside the notebook, so that code can read the file again
PIECE = 4_000_000


@dataclass
class Transfer:
    id: float
    name: str
    size: int
    folder: tempfile.TemporaryDirectory = field(default_factory=tempfile.TemporaryDirectory)

    @property
    def draft(self) -> Path:
        return Path(self.folder.name) / "draft"


class Upload(anywidget.AnyWidget):
    """Tells `say` how it is going, and gives `arrived` the saved file and its original name."""

    _esm = Path(__file__).with_name("upload.js").read_text("utf-8")
    label = traitlets.Unicode().tag(sync=True)

    def __init__(self, say: Callable[[str], None], arrived: Callable[[Path, str], None]) -> None:
        super().__init__(label=_("Upload a file"))
        self._say, self._arrived = say, arrived
        self._transfer: Transfer | None = None
        self.on_msg(lambda _widget, message, pieces: self.receive(message, pieces))

    def receive(self, message: dict[str, Any], pieces: list[Any]) -> None:
        try:
            if "name" in message:
                self._begin(message)
            elif self._transfer and message["id"] == self._transfer.id:
                self._add(self._transfer, b"".join(pieces))
        except (ValueError, OSError) as mistake:
            self._end()
            self._say(str(mistake))

    def _begin(self, message: dict[str, Any]) -> None:
        self._end()
        name = PureWindowsPath(message["name"]).name.strip(". ") or "upload"  # with no folder
        check_size(name, message["size"])
        self._transfer = Transfer(message["id"], name, message["size"])
        self._transfer.draft.touch()
        self._go_on(self._transfer)

    def _add(self, transfer: Transfer, piece: bytes) -> None:
        if not piece:
            message = _("{file} could not be read. Close it in other programs, and try again.")
            raise ValueError(message.format(file=transfer.name))
        with transfer.draft.open("ab") as file:
            file.write(piece)
        self._go_on(transfer)

    def _go_on(self, transfer: Transfer) -> None:
        if (got := transfer.draft.stat().st_size) < transfer.size:
            message = _("Uploading {file}: {share:.0%}")
            self._say(message.format(file=transfer.name, share=got / transfer.size))
            self.send({"id": transfer.id, "start": got, "end": got + PIECE})
            return
        UPLOADS.mkdir(exist_ok=True)
        path = copy_without_replacing(transfer.draft, UPLOADS / transfer.name)
        self._end()
        self._arrived(path, transfer.name)

    def _end(self) -> None:
        if self._transfer:
            self._transfer.folder.cleanup()
        self._transfer = None
