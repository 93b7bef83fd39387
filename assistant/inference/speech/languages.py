"""The languages that Whisper knows, by its codes."""

import re

_LISTED = (
    "af Afrikaans, sq Albanian, am Amharic, ar Arabic, hy Armenian, as Assamese, az Azerbaijani, ba Bashkir, "
    "eu Basque, be Belarusian, bn Bengali, bs Bosnian, br Breton, bg Bulgarian, my Burmese, ca Catalan, "
    "zh Chinese, hr Croatian, cs Czech, da Danish, nl Dutch, en English, et Estonian, fo Faroese, "
    "fi Finnish, fr French, gl Galician, ka Georgian, de German, el Greek, gu Gujarati, ht Haitian Creole, "
    "ha Hausa, haw Hawaiian, he Hebrew, hi Hindi, hu Hungarian, is Icelandic, id Indonesian, it Italian, "
    "ja Japanese, jw Javanese, kn Kannada, kk Kazakh, km Khmer, ko Korean, lo Lao, la Latin, lv Latvian, "
    "ln Lingala, lt Lithuanian, lb Luxembourgish, mk Macedonian, mg Malagasy, ms Malay, ml Malayalam, "
    "mt Maltese, mi Maori, mr Marathi, mn Mongolian, ne Nepali, no Norwegian, nn Norwegian Nynorsk, "
    "oc Occitan, ps Pashto, fa Persian, pl Polish, pt Portuguese, pa Punjabi, ro Romanian, ru Russian, "
    "sa Sanskrit, sr Serbian, sn Shona, sd Sindhi, si Sinhala, sk Slovak, sl Slovenian, so Somali, "
    "es Spanish, su Sundanese, sw Swahili, sv Swedish, tl Tagalog, tg Tajik, ta Tamil, tt Tatar, te Telugu, "
    "th Thai, bo Tibetan, tr Turkish, tk Turkmen, uk Ukrainian, ur Urdu, uz Uzbek, vi Vietnamese, cy Welsh, "
    "yi Yiddish, yo Yoruba"
)
LANGUAGES = dict(each.split(" ", 1) for each in _LISTED.split(", "))
# The scripts that put no space between words.
UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_OTHER_CODES = {"nb": "no", "jv": "jw", "fil": "tl", "iw": "he"}


def whisper_code(code: str) -> str | None:
    code = _OTHER_CODES.get(code, code)
    return code if code in LANGUAGES else None
