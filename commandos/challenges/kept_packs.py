"""The defender's own copy of each pack that he has made, which is kept under its digest."""

import re
from pathlib import Path

from commandos.challenges.formats import PACK_SUFFIX
from commandos.challenges.pack import Pack, load_pack
from commandos.challenges.result import ResultFile, read_result
from commandos.challenges.verification import verify
from commandos.engine.errors import quote
from commandos.engine.i18n import _
from commandos.games.mission.game import Mission
from commandos.storage.files import write_safely
from commandos.storage.user_folder import folder


def _path(digest: str) -> Path:
    return folder("packs") / f"{digest}{PACK_SUFFIX}"


def keep(pack: Pack) -> None:
    write_safely(_path(pack.digest), pack.data)


def copy_for(result: ResultFile) -> Path:
    claim = result.claim
    if re.fullmatch("[0-9a-f]+", claim.pack) and _path(claim.pack).is_file():
        return _path(claim.pack)
    if claim.battle:
        message = _(
            "It settles battle {battle} of the campaign {campaign}. Open that campaign, and give it the file there.",
            battle=claim.battle,
            campaign=quote(claim.campaign),
        )
        raise result.refusal("battle", message)
    message = _(
        "It is a raid on a pack of {mission} that was not made here, or that was altered. Only its maker can verify it.",
        mission=quote(claim.mission),
    )
    raise result.refusal("pack", message)


def verified(path: Path) -> Mission:
    return verify(result := read_result(path), load_pack(copy_for(result)))
