"""What a campaign's save keeps of its post."""

from attrs import Factory, define, frozen

from commandos.campaign.world import Phase


@frozen
class Address:
    """Whom a page speaks for, and when."""

    seat: int
    turn: int
    stage: Phase
    edition: int = 0  # how many of his letters the page had behind it, in a stage in which they add up

    @property
    def when(self) -> tuple[int, Phase]:
        return self.turn, self.stage


@frozen
class Letter:
    """A text whose seal is good."""

    address: Address
    written: int  # in milliseconds, by the player's own clock
    orders: tuple[tuple[str, ...], ...]


@frozen
class Report:
    """A battle's result as one of its players gives it, while the others have not."""

    seat: int
    words: tuple[str, ...]  # the referee's line

    @property
    def battle(self) -> str:
        return self.words[1]


@define
class Post:
    secret: str = ""  # from which every page's key is made
    deadline: str = ""
    deadline_for: tuple[int, Phase] | None = None
    letters: list[Letter] = Factory(list)  # those that were taken
    reports: list[Report] = Factory(list)

    def letters_of(self, seat: int, when: tuple[int, Phase]) -> list[Letter]:
        return [each for each in self.letters if (each.address.seat, each.address.when) == (seat, when)]

    def forget_the_letters(self) -> None:
        """After a step back, they can be taken again."""
        self.letters, self.reports = [], []
