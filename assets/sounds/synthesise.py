"""Writes the game's sounds beside this file, from noise and sine waves: `python assets/sounds/synthesise.py`."""

import wave
from pathlib import Path

import numpy as np

RATE = 22_050
CHANCE = np.random.default_rng(1)


def time(seconds):
    return np.arange(round(seconds * RATE)) / RATE


def hiss(seconds, dullness, fade):
    """Noise, smoothed over so many samples, dying away."""
    noise = np.convolve(CHANCE.normal(size=len(time(seconds))), np.hanning(dullness + 2), "same")
    return noise / np.abs(noise).max() * np.exp(-fade * time(seconds))


def note(seconds, pitch, fade, to=None, overtones=(1,)):
    phase = 2 * np.pi * np.cumsum(np.linspace(pitch, to or pitch, len(time(seconds)))) / RATE
    tone = sum(np.sin(n * phase) / n for n in overtones)
    return tone * np.exp(-fade * time(seconds)) * np.minimum(1, time(seconds) * 150)


def mix(*parts):
    """Each part is (when it starts, its samples)."""
    whole = np.zeros(max(round(start * RATE) + len(part) for start, part in parts))
    for start, part in parts:
        whole[round(start * RATE) :][: len(part)] += part
    return whole


BRASS = (1, 2, 3, 4, 5)
SOUNDS = {
    "steps": (0.25, mix(*((0.16 * n, hiss(0.1, 30, 45)) for n in range(3)))),
    "pebble": (
        0.4,
        mix(*((start, note(0.05, 1900, 90) * loud) for start, loud in ((0.3, 1), (0.41, 0.5), (0.48, 0.25)))),
    ),
    "wary": (0.35, mix((0, note(0.2, 392, 12)), (0.12, note(0.3, 523, 9, to=560)))),
    "alert": (0.55, mix((0, note(0.18, 294, 4, overtones=BRASS)), (0.16, note(0.6, 392, 4, overtones=BRASS)))),
    "shot": (0.5, mix((0, note(0.15, 220, 25, to=140)), (0.02, hiss(0.25, 4, 14) * 0.5))),
    "powder": (0.7, mix((0, hiss(0.6, 10, 9)), (0, note(0.2, 110, 20, to=50)))),
    "blow": (0.5, mix((0, hiss(0.08, 3, 40)), (0.02, note(0.3, 1240, 16, overtones=(1, 2.76)) * 0.4))),
    "fall": (0.55, mix((0, note(0.25, 95, 16, to=50)), (0, hiss(0.2, 40, 22) * 0.6))),
    "door": (0.3, note(0.3, 150, 5, to=230, overtones=(1, 3, 5, 7)) * (1 + np.sin(260 * time(0.3)))),
    "splash": (0.4, hiss(0.5, 6, 7) * np.minimum(1, time(0.5) * 25)),
    "blast": (0.9, mix((0, hiss(1.5, 70, 3)), (0, hiss(0.3, 6, 14) * 0.6), (0, note(0.9, 62, 4, to=30)))),
    "verdict": (
        0.45,
        mix(*((0.15 * n, note(0.8, pitch, 4, overtones=BRASS[:3])) for n, pitch in enumerate((262, 330, 392, 523)))),
    ),
    "amiss": (0.4, mix((0, note(0.3, 330, 8, overtones=(1, 3))), (0.2, note(0.6, 233, 5, to=220, overtones=(1, 3))))),
}

LOOP = 12  # seconds


def wind(pitch, gusts):
    """Noise below a pitch, which swells so many times. It is made from its spectrum, so its end joins its start."""
    pitches = np.fft.rfftfreq(len(time(LOOP)), 1 / RATE)
    spectrum = np.fft.rfft(CHANCE.normal(size=len(time(LOOP)))) * (pitches > 70) / (1 + (pitches / pitch) ** 2)
    noise, turn = np.fft.irfft(spectrum), 2 * np.pi * time(LOOP) / LOOP
    return noise / np.abs(noise).max() * (0.65 + 0.25 * np.sin(gusts * turn) + 0.1 * np.sin((2 * gusts + 1) * turn + 1))


def looped(*parts):
    """As `mix`, but what runs past the end comes round to the start."""
    whole = mix(*parts, (LOOP, np.zeros(len(time(LOOP)))))
    return whole.reshape(2, -1).sum(axis=0)


def call(seconds, pitch, to):
    return note(seconds, pitch, 0, to) * np.hanning(len(time(seconds)))


def song(start, count, pitch, to, gap, loud):
    return [(start + gap * n, call(0.7 * gap, pitch * CHANCE.uniform(0.95, 1.05), to) * loud) for n in range(count)]


def cricket(pitch, chirps, loud):
    starts = (LOOP * n / chirps + CHANCE.uniform(0, 0.05) for n in range(chirps) if n % 7 < 5)
    return [(start + 0.04 * n, call(0.03, pitch, pitch) * loud) for start in starts for n in range(3)]


def drum(loud):
    return mix((0, note(0.5, 105, 9, to=60, overtones=(1, 2.3)) * loud), (0, hiss(0.15, 24, 30) * 0.4 * loud))


BEATS = ((0, 1), (0.375, 0.45), (0.75, 0.7), (1.125, 0.35), (1.3125, 0.5))
DRONE = sum(note(LOOP, pitch, 0, overtones=BRASS[:3]) for pitch in (110, 110.5, 165))
BEDS = {
    "day": (
        0.1,
        looped(
            (0, wind(420, 2)),
            *song(0.8, 4, 2700, 3500, 0.13, 0.3),
            *song(4.1, 2, 3300, 2400, 0.28, 0.2),
            *song(6.9, 7, 3600, 3100, 0.07, 0.14),
            *song(9.6, 3, 2300, 3000, 0.17, 0.22),
        ),
    ),
    "night": (
        0.08,
        looped(
            (0, wind(200, 1)),
            *cricket(3900, 21, 0.16),
            *cricket(3400, 14, 0.08),
            (5, call(0.35, 410, 385) * 0.4),
            (5.6, call(0.7, 400, 360) * 0.4),
        ),
    ),
    "alarm": (
        0.16,
        looped(
            (0, wind(300, 3) * 0.3),
            (0, DRONE * 0.06),
            *((1.5 * bar + start, drum(loud)) for bar in range(8) for start, loud in BEATS),
            *((start, note(3, 466, 1.8, overtones=(1, 2.4, 3, 4.5)) * 0.14) for start in (0, 6)),
        ),
    ),
}


def save(name, samples, rate):
    with wave.open(str(Path(__file__).with_name(f"{name}.wav")), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((samples * 32_000).astype("<i2").tobytes())


for name, (loudness, samples) in SOUNDS.items():
    tail = np.minimum(1, time(len(samples) / RATE)[::-1] * 60)
    save(name, samples / np.abs(samples).max() * tail * loudness, RATE)
for name, (loudness, samples) in BEDS.items():  # nothing in them is high, so half the rate will do
    save(name, samples[::2] / np.abs(samples).max() * loudness, RATE // 2)
