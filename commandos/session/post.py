"""A campaign's post, for the window."""

from commandos.campaign.post import envelopes, inbox, reports
from commandos.campaign.post.receiving import Receipt
from commandos.campaign.view import REFEREE, Spoken
from commandos.session.campaign import CampaignSession


class PostRoom:
    def __init__(self, session: CampaignSession) -> None:
        self._session = session

    @property
    def deadline(self) -> str:
        return self._session.ask(envelopes.deadline_of)

    @property
    def shows_secrets(self) -> bool:
        return self._session.viewer is REFEREE or not self._session.is_secret

    @property
    def what_next(self) -> list[str]:
        return self._session.ask(lambda campaign: inbox.what_next(campaign, self.shows_secrets))

    @property
    def reports(self) -> list[tuple[str, Spoken]]:
        return self._session.ask(reports.waiting_lines)

    def envelopes(self, deadline: str) -> list[envelopes.Envelope]:
        """No page goes out whose key has not been saved."""
        self._session.change(lambda campaign: envelopes.prepare(campaign, deadline))
        self._session.check_saved()
        return list(self._session.ask(envelopes.envelopes))

    def take_in(self, parcel: inbox.Parcel) -> list[Receipt]:
        return self._session.change(lambda campaign: inbox.take_in(campaign, [parcel]))
