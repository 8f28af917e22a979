"""A campaign's post, for the window."""

from commandos.campaign.post import envelopes, inbox, reports
from commandos.campaign.post.receiving import Receipt
from commandos.campaign.view import REFEREE, Spoken
from commandos.engine.i18n import _
from commandos.session.campaign import CampaignSession


class PostRoom:
    def __init__(self, session: CampaignSession) -> None:
        self._session = session

    @property
    def deadline(self) -> str:
        return envelopes.deadline_of(self._session.campaign)

    @property
    def shows_secrets(self) -> bool:
        return self._session.viewer is REFEREE or not self._session.is_secret

    @property
    def what_next(self) -> list[str]:
        """Battles go by their titles here, since nobody has to type their ids."""
        due = [battle.title for battle in self._session.view.due if self.shows_secrets]
        battles = [_("Battles to settle: {battles}", battles=" · ".join(due))] * bool(due)
        return [*inbox.what_next(self._session.campaign, with_secrets=False), *battles]

    @property
    def reports(self) -> list[tuple[str, Spoken]]:
        return reports.waiting_lines(self._session.campaign)

    def envelopes(self, deadline: str) -> list[envelopes.Envelope]:
        """No page goes out whose key has not been saved."""
        self._session.change(lambda campaign: envelopes.prepare(campaign, deadline))
        self._session.check_saved()
        return list(envelopes.envelopes(self._session.campaign))

    def take_texts(self, parcel: inbox.Parcel) -> list[Receipt]:
        return self._session.change(lambda campaign: inbox.take_texts(campaign, [parcel]))
