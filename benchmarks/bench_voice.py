"""Spoken orders and unrelated speech from three Piper voices. Needs `pip install piper-tts`."""

import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice

from agent.worm.voice import ORDERS, RATE, REPLIES, recognise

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
    texts = [*ORDERS, *REPLIES, *UNRELATED]
    said = [x for name in VOICES * TAKES for x in zip(texts, clips(name, texts), strict=True)]
    heard = [(text, recognise(clip)) for text, clip in said]
    asked = [(text, recognise(clip, asked=True)) for text, clip in said]
    for label, outcomes in {
        "Orders recognised": [x == text for text, x in heard if text in ORDERS],
        '"Stop" recognised': [x == text for text, x in heard if text == "stop"],
        "Unrelated clips that act": [x is not None for text, x in heard if text in UNRELATED],
        "Yes and no recognised": [x == text for text, x in asked if text in REPLIES],
        "Other clips heard as yes": [x == "yes" for text, x in asked if text != "yes"],
    }.items():
        print(f"{label}: {sum(outcomes)} of {len(outcomes)}")


if __name__ == "__main__":
    main()
