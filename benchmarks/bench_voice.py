"""Spoken orders and unrelated speech from three Piper voices. Needs `pip install piper-tts`."""

import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice

from agent.worm.voice import ORDERS, RATE, REPLIES, recognise

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
TAKES = 3
"""How often each voice says each text, which Piper does a little differently each time."""
UNRELATED = (
    "What time is lunch today|Can you pass me that cable|I think the projector is broken|Hello"
    "|Thank you|That was a great talk|My sister lives in Portugal|Is this thing on|Seven|No idea"
    "|We should leave before the rain|Coffee|She left her keys at home|Good morning everyone|Wow"
    "|The results look promising|Where did you park|Excuse me|That is right on the money|Banana"
).split("|")


def clips(name: str, texts: list[str]) -> list[bytes]:
    language, speaker, quality = name.split("-")
    path = f"en/{language}/{speaker}/{quality}/{name}.onnx"
    model, config = (
        hf_hub_download("rhasspy/piper-voices", path + suffix) for suffix in ("", ".json")
    )
    voice = PiperVoice.load(model, config)
    found = []
    for text in texts:
        audio = np.concatenate([chunk.audio_int16_array for chunk in voice.synthesize(f"{text}.")])
        times = np.arange(0, len(audio), voice.config.sample_rate / RATE)
        found.append(np.interp(times, np.arange(len(audio)), audio).astype(np.int16).tobytes())
    return found


def main() -> None:
    texts = [*ORDERS, *REPLIES, *UNRELATED]
    said = [pair for name in VOICES * TAKES for pair in zip(texts, clips(name, texts), strict=True)]
    heard = [(text, recognise(clip)) for text, clip in said]
    asked = [(text, recognise(clip, asked=True)) for text, clip in said]
    for label, outcomes in {
        "Orders recognised": [order == text for text, order in heard if text in ORDERS],
        '"Stop" recognised': [order == text for text, order in heard if text == "stop"],
        "Unrelated clips that act": [
            order is not None for text, order in heard if text in UNRELATED
        ],
        "Yes and no recognised": [order == text for text, order in asked if text in REPLIES],
        "Other clips heard as yes": [order == "yes" for text, order in asked if text != "yes"],
    }.items():
        print(f"{label}: {sum(outcomes)} of {len(outcomes)}")


if __name__ == "__main__":
    main()
