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

for name, (loudness, samples) in SOUNDS.items():
    tail = np.minimum(1, time(len(samples) / RATE)[::-1] * 60)
    with wave.open(str(Path(__file__).with_name(f"{name}.wav")), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples / np.abs(samples).max() * tail * loudness * 32_000).astype("<i2").tobytes())
