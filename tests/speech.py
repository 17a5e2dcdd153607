import subprocess
import wave

import numpy as np

from agent.worm.voice import RATE


def spoken(text):
    """16-bit samples at the recogniser's rate."""
    output = subprocess.check_output(["espeak-ng", "-v", "en-us", "-s", "140", "--stdout", text])
    audio = np.frombuffer(output[44:], np.int16)
    times = np.arange(0, len(audio), 22_050 / RATE)
    return np.interp(times, np.arange(len(audio)), audio).astype(np.int16).tobytes()


def record(path, text):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(bytes(RATE) + spoken(text) + bytes(3 * RATE))
