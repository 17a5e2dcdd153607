"""Spoken orders and unrelated speech from three Piper voices. Needs `pip install piper-tts`."""

import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice

from agent.worm.voice import ORDERS, RATE, recognise

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
TAKES = 3
"""Piper says a text a little differently each time."""
UNRELATED = (
    "What time is lunch today|Can you pass me that cable|I think the projector is broken|Hello"
    "|Thank you|That was a great talk|My sister lives in Portugal|Is this thing on|Seven|No idea"
    "|We should leave before the rain|Coffee|She left her keys at home|Good morning everyone|Wow"
    "|The results look promising|Where did you park|Excuse me|That is right on the money|Banana"
).split("|")


def clips(name: str, texts: list[str]) -> list[bytes]:
    language, speaker, quality = name.split("-")
    path = f"en/{language}/{speaker}/{quality}/{name}.onnx"
    model, config = (hf_hub_download("rhasspy/piper-voices", path + x) for x in ("", ".json"))
    voice = PiperVoice.load(model, config)
    found = []
    for text in texts:
        audio = np.concatenate([x.audio_int16_array for x in voice.synthesize(f"{text}.")])
        times = np.arange(0, len(audio), voice.config.sample_rate / RATE)
        found.append(np.interp(times, np.arange(len(audio)), audio).astype(np.int16).tobytes())
    return found


def main() -> None:
    right = acted = 0
    for name in VOICES * TAKES:
        heard = [recognise(clip) for clip in clips(name, [*ORDERS, *UNRELATED])]
        right += sum(order == text for order, text in zip(ORDERS, heard, strict=False))
        acted += sum(text is not None for text in heard[len(ORDERS) :])
    print(f"Orders recognised: {right} of {len(ORDERS) * len(VOICES) * TAKES}")
    print(f"Unrelated clips that act: {acted} of {len(UNRELATED) * len(VOICES) * TAKES}")


if __name__ == "__main__":
    main()
