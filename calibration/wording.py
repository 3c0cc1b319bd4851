"""Advice and errors in English and Korean. The rules' `Phrase` is out of reach here, so each is worded on the spot."""

import errno
from typing import NamedTuple

_CAUSES = {
    errno.ENOENT: "그런 파일이나 폴더가 없습니다",
    errno.EACCES: "권한이 없습니다",
    errno.EPERM: "권한이 없습니다",
    errno.ENOSPC: "디스크가 가득 찼습니다",
    errno.EROFS: "읽기 전용 디스크입니다",
    errno.EISDIR: "파일이 아니라 폴더입니다",
    errno.ENOTDIR: "경로 중간이 폴더가 아닙니다",
    errno.EEXIST: "같은 이름의 파일이 있습니다",
}


class Text(NamedTuple):
    en: str
    ko: str

    def say(self, language: str = "en") -> str:
        return self.ko if language == "ko" else self.en


class WordedError(Exception):
    """An error for the user to read. It names the cause and what to do, and `str` gives the English."""

    def __init__(self, en: str, ko: str) -> None:
        super().__init__(en)
        self.text = Text(en, ko)

    def say(self, language: str = "en") -> str:
        return self.text.say(language)

    def followed_by(self, en: str, ko: str) -> Text:
        return Text(f"{self.text.en} {en}", f"{self.text.ko} {ko}")


def cause_of(error: OSError) -> Text:
    """The system's own words, which are English on most systems, and Korean ones for the usual causes."""
    words = error.strerror or str(error)
    return Text(words, _CAUSES.get(error.errno or 0, words))
