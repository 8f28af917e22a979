"""Seeded damage to a file."""

import re

_ODD = (
    "",
    "0",
    "-1",
    "1e308",
    "NaN",
    "null",
    "true",
    "[]",
    "{}",
    '"x"',
    "[[1]]",
    "9" * 5000,
    "0.000001",
    "\\u0000",
    "\\ud800",
    "<a/>",
    "&",
    '"',
    ";",
)


def mutated(data, chance):
    """A value swapped for an odd one, most often; or else some bytes lost, doubled or changed."""
    for _change in range(chance.randint(1, 3)):
        spans = [found.span() for found in re.finditer(rb'-?[0-9.]+|(?<=")[\w ]+(?=")|\{[^{}]*\}|\[[^\[\]]*\]', data)]
        start = chance.randrange(len(data) + 1)
        if spans and chance.random() < 0.8:
            start, end = chance.choice(spans)
            data = (
                data[:start]
                + chance.choice([chance.choice(_ODD).encode(), data[slice(*chance.choice(spans))]])
                + data[end:]
            )
        else:
            data = (
                data[:start]
                + chance.choice([b"", data[start : start + 30], chance.randbytes(2)])
                + data[start + chance.randint(0, 9) :]
            )
    return data
