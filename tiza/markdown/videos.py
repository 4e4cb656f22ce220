"""A YouTube or Vimeo video: a link that the theme turns into the player when the reader clicks it."""

import re
from html import escape
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from tiza.markdown.page import PageState
from tiza.model.draft import Fragment

_YOUTUBE = re.compile(
    r"(?:https?:)?//(?:youtu\.be/|(?:www\.|m\.)?youtube(?:-nocookie)?\.com/"
    r"(?:embed/|shorts/|live/|v/|watch\?(?:[^#]*&)?v=))([\w-]{11})(?![\w-])",
    re.ASCII,
)
_VIMEO = re.compile(r"(?:https?:)?//(?:www\.|player\.)?vimeo\.com/(?:video/)?([0-9]+)(?:/([0-9a-f]+))?")
_TIME = re.compile(r"(?:([0-9]{1,3})h)?(?:([0-9]{1,4})m)?(?:([0-9]{1,6})s?)?")


class _Video(NamedTuple):
    site: str
    page: str
    player: str


def _video(url: str) -> _Video | None:
    settings = dict(parse_qsl(url.replace("#", "&").replace("?", "&")))
    time = _TIME.fullmatch(settings.get("start") or settings.get("t", ""))
    hours, minutes, seconds = map(int, time.groups("0")) if time else (0, 0, 0)
    start = 3600 * hours + 60 * minutes + seconds

    def query(**values: object) -> str:
        return urlencode({name: value for name, value in values.items() if value})

    if found := _YOUTUBE.match(url):
        playlist = settings.get("list")
        playing = query(autoplay=1, start=start, end=settings.get("end"), list=playlist)
        return _Video(
            "YouTube",
            f"https://www.youtube.com/watch?{query(v=found[1], t=start, list=playlist)}",
            f"https://www.youtube-nocookie.com/embed/{found[1]}?{playing}",
        )
    if found := _VIMEO.match(url):
        # An unlisted video's address holds a key.
        key, at = found[2] or settings.get("h", ""), f"#t={start}s" if start else ""
        return _Video(
            "Vimeo",
            f"https://vimeo.com/{found[1]}/{key}".rstrip("/") + at,
            f"https://player.vimeo.com/video/{found[1]}?{query(autoplay=1, dnt=1, h=key)}{at}",
        )
    return None


def video_player(page: PageState, url: str, title: str) -> Fragment:
    """Gives "" for the address of anything else."""
    if not (video := _video(url)):
        return ""
    page.search.words.append(title)
    address = escape(video.page)
    return (
        f'<span class="video"><a class="video-start" href="{address}" data-player="{escape(video.player)}">'
        f'<span class="video-title">{escape(title) or page.t("video.play")}</span> '
        f'<span class="video-note">{page.t("video.loads-from", site=video.site)}</span></a> '
        f'<a class="video-link" href="{address}">{page.t("video.open", site=video.site)}</a></span>'
    )
