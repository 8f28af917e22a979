"""Patrol scripts as text, in English or in French."""

from collections.abc import Callable, Iterator

from attrs import evolve

from commandos.engine.errors import Refusal, quote
from commandos.engine.i18n import _, language
from commandos.engine.parsing import Words, choose, fold, unknown, write_number
from commandos.games.mission.sentries.script import (
    LONGEST_SCRIPT,
    LONGEST_WAIT,
    MAIN,
    MOST_ROUTES,
    Back,
    Check,
    DoorState,
    Face,
    Go,
    Guard,
    Hunt,
    Lie,
    Loop,
    Quarter,
    Scope,
    Script,
    SetDoor,
    Sort,
    Stand,
    Step,
    Sweep,
    Wait,
    Watch,
)
from commandos.geometry.compass import ENGLISH, FRENCH, read_bearing, write_bearing
from commandos.geometry.plane import GROUND, Point

_LAST_ROUND = 1000
_ANTICLOCKWISE = "anticlockwise"
IN_FRENCH = {
    "go": "aller", "face": "regarder", "wait": "attendre", "scope": "lunette", "sweep": "balayer", "loop": "boucle", "back": "retour",
    _ANTICLOCKWISE: "antihoraire", "watch": "surveiller", "front": "devant", "left": "gauche", "right": "droite", "rear": "derrière",
    "open": "ouvrir", "shut": "fermer", "lock": "verrouiller", "lie": "coucher", "stand": "debout", "check": "vérifier",
    "item": "objet", "captive": "captif", "door": "porte", "light": "lumière", "group": "groupe",
    "route": "itinéraire", "on": "si", "round": "tour", "guard": "garder", "hunt": "traquer", MAIN: "principal",
    **dict(zip(ENGLISH, FRENCH, strict=True)),
}  # fmt: skip


def _in_own_language(keyword: str) -> str:
    return IN_FRENCH.get(keyword, keyword) if language() == "fr" else keyword


def _keyword(words: Words, *english: str) -> str:
    """The next word, which is one of these in either language. A refusal offers only those of the player's."""
    spellings = {each: each for each in english} | {IN_FRENCH.get(each, each): each for each in english}
    return choose(words.word(), spellings, offered=map(_in_own_language, english))


def route_name(word: str) -> str:
    return MAIN if fold(word) == IN_FRENCH[MAIN] else fold(word)


def read_place(words: Words) -> Point:
    x, y = words.pair()
    return Point(x, y, fold(words.word()) if words.take("on", "sur") else GROUND)


def write_place(point: Point) -> str:
    return f"{write_number(point.x)} {write_number(point.y)}" + ("" if point.on == GROUND else f" on {point.on}")


def _read_sweep(words: Words) -> Sweep:
    first, last = read_bearing(words.word()), read_bearing(words.word())
    anticlockwise = words.take(_ANTICLOCKWISE, IN_FRENCH[_ANTICLOCKWISE])
    return Sweep(first, last, words.whole(1, LONGEST_WAIT) if words else None, anticlockwise)


def _read_check(words: Words) -> Check:
    first = words.word()
    return Check(fold(words.word()), Sort(_keyword(Words(first), *Sort))) if words else Check(fold(first))


def _door(state: DoorState) -> Callable[[Words], Step]:
    return lambda words: SetDoor(state, read_place(words))


_STEPS: dict[str, tuple[Step, Callable[[Words], Step]]] = {  # an example of each, and how it is read
    "go": (Go(Point(20, 4)), lambda words: Go(read_place(words))),
    "face": (Face(0), lambda words: Face(read_bearing(words.word()))),
    "wait": (Wait(2), lambda words: Wait(words.whole(1, LONGEST_WAIT) if words else 1)),
    "scope": (Scope(2), lambda words: Scope(words.whole(1, LONGEST_WAIT) if words else 1)),
    "sweep": (Sweep(0, 90), _read_sweep),
    "watch": (Watch("kurt", Quarter.REAR), lambda words: Watch(fold(words.word()), Quarter(_keyword(words, *Quarter)))),
    **{state.value: (SetDoor(state, Point(10, 5)), _door(state)) for state in DoorState},
    "lie": (Lie(), lambda _words: Lie()),
    "stand": (Stand(), lambda _words: Stand()),
    "check": (Check("plans"), _read_check),
    "loop": (Loop(), lambda _words: Loop()),
    "back": (Back(), lambda _words: Back()),
}


def as_typed(step: Step) -> str:
    """In the player's language."""
    return write_script(Script((step,)), french=language() == "fr")


class _Reader:
    def __init__(self) -> None:
        self.routes: dict[str, list[Step]] = {MAIN: []}
        self.orders = Script()  # only its standing orders
        self.named: dict[str, int] = {}  # the routes that they name, and how many lines down
        self._open: list[Step] | None = self.routes[MAIN]

    def read(self, statement: str, lines_down: int) -> None:
        heading, colon, rest = statement.partition(":")
        words = Words(heading)
        if colon or fold(words.peek()) in ("route", "itineraire", "on", "si", "au"):
            self._heading(words, Words(rest) if colon else words, lines_down)
        elif words:
            self._step(words)

    def _heading(self, words: Words, rest: Words, lines_down: int) -> None:
        words.usage = _("route inner: go 24 9; on attentif: inner; on round 8: inner; on alerte: guard 24 7")
        if not words.take("au") and _keyword(words, "route", "on") == "route":
            self._route(route_name(words.word()))
            if rest:
                self._step(rest)
        else:
            self._open, rest.usage = None, words.usage
            self._standing_order(_keyword(words, "attentif", "alerte", "round"), words, rest, lines_down)
        words.finish()
        rest.finish()

    def _route(self, name: str) -> None:
        if name in self.routes:
            raise Refusal(_("There is already a route called {name}. Choose another name.", name=quote(name)))
        if len(self.routes) > MOST_ROUTES:
            raise Refusal(_("A group has {limit} other routes at most. Remove one.", limit=MOST_ROUTES))
        self._open = self.routes[name] = []

    def _standing_order(self, when: str, words: Words, rest: Words, lines_down: int) -> None:
        orders, number = self.orders, words.whole(1, _LAST_ROUND) if when == "round" else 0
        if {"attentif": orders.on_attentif, "alerte": orders.on_alerte, "round": number in dict(orders.on_round)}[when]:
            raise Refusal(_("This group already has a standing order for that. Remove one of the two."))
        if when == "alerte":
            guards = _keyword(rest, "guard", "hunt") == "guard"
            self.orders = evolve(orders, on_alerte=Guard(read_place(rest)) if guards else Hunt())
            return
        self.named[route := route_name(rest.word())] = lines_down
        on_round = tuple(sorted((*orders.on_round, (number, route))))
        self.orders = evolve(orders, on_round=on_round) if number else evolve(orders, on_attentif=route)

    def _step(self, words: Words) -> None:
        example, read = _STEPS[_keyword(words, *_STEPS)]
        words.usage = as_typed(example)
        step, before = read(words), self._open
        words.finish()
        if before is None:
            raise Refusal(_("This step follows a standing order, and so is in no route. Move it up, or begin a route."))
        if sum(map(len, self.routes.values())) >= LONGEST_SCRIPT:
            raise Refusal(_("A patrol has at most {limit} steps. Shorten it.", limit=LONGEST_SCRIPT))
        if before and isinstance(before[-1], Loop | Back):
            raise Refusal(
                _("No step is ever reached after “{word}”. Move that word to the end.", word=as_typed(before[-1]))
            )
        if before and isinstance(before[-1], Sweep) and before[-1].turns is None:
            raise Refusal(
                _(
                    "No step is ever reached after an endless sweep. Give it a number of turns: {usage}",
                    usage=as_typed(evolve(before[-1], turns=3)),
                )
            )
        before.append(step)


def read_script(text: str) -> Script:
    reader = _Reader()
    for lines_down, line in enumerate(text.split("\n")):
        for statement in line.partition("#")[0].split(";"):
            try:
                reader.read(statement, lines_down)
            except Refusal as why:
                raise Refusal(str(why), lines_down) from None
    for name, lines_down in reader.named.items():
        if name not in reader.routes:
            raise Refusal(str(unknown(name, (_in_own_language(MAIN), *list(reader.routes)[1:]))), lines_down)
    (_main, steps), *others = ((name, tuple(steps)) for name, steps in reader.routes.items())
    return evolve(reader.orders, steps=steps, routes=tuple(others))


def write_script(script: Script, french: bool = False) -> str:
    """In French, it reads back as the same script."""

    def said(*parts: object) -> str:
        """Plain strings are keywords, and a tuple holds a player's own name."""
        return " ".join(_write(part, french) for part in parts if part is not None)

    colon = "\u00a0:" if french else ":"

    def statements() -> Iterator[str]:
        yield from (said(*_parts(step)) for step in script.steps)
        for name, steps in script.routes:
            first, *others = [said(*_parts(step)) for step in steps] or [""]
            yield from (f"{said('route', (name,))}{colon} {first}".strip(), *others)
        if script.on_attentif:
            yield f"{said('on', 'attentif')}{colon} {said(_route(script.on_attentif))}"
        for number, name in script.on_round:
            yield f"{'au' if french else 'on'} {said('round', number)}{colon} {said(_route(name))}"
        if order := script.on_alerte:
            yield f"{said('on', 'alerte')}{colon} {said('guard', order.at) if isinstance(order, Guard) else said('hunt')}"

    return ("\u00a0; " if french else "; ").join(statements())


def _route(name: str) -> object:
    return MAIN if name == MAIN else (name,)


def _write(part: object, french: bool) -> str:
    match part:
        case Point(x, y, on):
            surface = () if on == GROUND else ("sur" if french else "on", (on,))
            return " ".join(_write(each, french) for each in (float(x), float(y), *surface))
        case (str(name),):
            return name
        case float():
            return write_number(part).replace(".", "," if french else ".")
    written = str(part)
    return IN_FRENCH.get(written, written.replace(".", ",")) if french else written


def _parts(step: Step) -> tuple[object, ...]:
    match step:
        case Go(to):
            return "go", to
        case Face(bearing):
            return "face", write_bearing(bearing)
        case Sweep(first, last, turns, anticlockwise):
            return "sweep", write_bearing(first), write_bearing(last), _ANTICLOCKWISE if anticlockwise else None, turns
        case Wait(turns):
            return type(step).__name__.lower(), turns
        case Watch(figure, quarter):
            return "watch", (figure,), quarter
        case SetDoor(state, at):
            return state, at
        case Check(name, sort):
            return "check", sort, (name,)
    return (type(step).__name__.lower(),)
