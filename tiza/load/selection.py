"""Which lessons are published. A list of `chapters` in `book.toml` outranks other tools' files."""

from pathlib import PurePosixPath

from tiza.load.book_files import BookFiles
from tiza.load.projects.project import Listed
from tiza.model.config import Config


class Selection:
    """Every path is from the content folder."""

    def __init__(self, found: BookFiles, config: Config) -> None:
        self._projects = projects = found.projects
        self._own_contents = bool(config.chapters)
        self.drafts = {file for file in found.lessons if found.is_draft(file)}
        # A translation has its own contents, which the other tool knows nothing of.
        self._translated = {file for file in found.lessons if file.parts[0] in config.translations}
        self.files = [
            file
            for file in found.lessons
            if file not in self.drafts and (self._own_contents or not self._is_left_out(file))
        ]
        self.home = projects.main.home if projects.main else None
        self.contents: list[Listed] = projects.main.contents if projects.main else []

    def is_hidden(self, file: PurePosixPath) -> bool:
        """It is published, but its tool keeps it out of the contents."""
        return file not in self._translated and bool(self._projects.leaving_out(file, "hidden"))

    def needs_a_link(self, file: PurePosixPath) -> bool:
        """Its tool's contents leave it out, so it is published only if a published page links to it."""
        if self._own_contents or file in self._translated:
            return False
        return bool(self._projects.leaving_out(file, "if-linked"))

    def why_left_out(self, file: PurePosixPath) -> str:
        """The warning for a lesson that is in no contents, or "" if that is plainly as intended."""
        project = None if self._own_contents else self._projects.leaving_out(file, "if-linked")
        if not project and self._is_left_out(file):
            return ""
        where, fix = (
            (project.place.path, "add it there") if project else ("book.toml", "add it to 'chapters'")
        )
        return (
            f"this lesson is not in {where}, so it is not published; "
            f"{fix}, or start its name with _ to keep it as a draft"
        )

    def _is_left_out(self, file: PurePosixPath) -> bool:
        if file in self._translated:
            return False
        return self._projects.excludes(file) or bool(self._projects.leaving_out(file, "dropped"))
