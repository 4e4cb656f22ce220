"""Other tools' projects among a book's files: which lessons they publish, and how they arrange them."""

from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from tiza.diagnostics import Report
from tiza.load.projects import jupyter_book, mkdocs, myst, others, quarto, summary
from tiza.load.projects.project import Folder, Project, files_in
from tiza.model.visibility import Visibility

_READERS: list[tuple[tuple[str, ...], Callable[[Folder], Project]]] = [
    (("myst.yml",), myst.read),
    (("_toc.yml", "_config.yml"), jupyter_book.read),
    (("_quarto.yml", "_quarto.yaml"), quarto.read),
    (("mkdocs.yml", "mkdocs.yaml"), mkdocs.read),
    (("_bookdown.yml",), others.read_bookdown),
    (("nbgrader_config.py",), others.read_nbgrader),
]
_ABOUT_THE_REPOSITORY = ("readme", "license", "licence", "contributing", "changelog", "code_of_conduct")


class Projects:
    """`lessons` are from `content`. Each project rules its own folder, wherever in the book that is."""

    def __init__(self, root: Path, content: Path, lessons: list[PurePosixPath], report: Report) -> None:
        self._content = content
        self._in_vault = (root / ".obsidian").is_dir() or (content / ".obsidian").is_dir()
        self._all: list[Project] = []
        folders = {root, *(content / parent for file in lessons for parent in file.parents)}
        for folder in sorted(folders, key=lambda folder: (len(folder.parts), folder)):
            for names, read in _READERS:
                if config := next((folder / name for name in names if (folder / name).is_file()), None):
                    self._all.append(read(Folder(root, content, config, lessons, report)))
        for file in lessons:
            if str(file) in ("SUMMARY.md", "docs/SUMMARY.md", "src/SUMMARY.md"):
                found = summary.read(Folder(root, content, content / file, lessons, report))
                # A course may just as well have a lesson that is its summary.
                if len(files_in(found.contents)) > 1:
                    self._all.append(found)
        self._listed = {id(project): {project.home, *files_in(project.contents)} for project in self._all}
        whole = [project for project in self._all if self._is_whole_book(project, lessons)]
        self.main = next((project for project in whole if project.contents), whole[0] if whole else None)
        """The one that arranges the book, if any."""

    def order(self) -> dict[PurePosixPath, int]:
        files = [file for project in self._all for file in files_in(project.contents)]
        return {file: position for position, file in enumerate(dict.fromkeys(files))}

    def excludes(self, file: PurePosixPath) -> bool:
        """By a pattern, or by being outside the project's folder."""
        main = self.main
        if main and not (self._content / file).is_relative_to(main.folder):
            return True
        if main and main.home and is_about_the_repository(file) and file not in self._listed[id(main)]:
            return file.stem.lower() == "readme"
        return any(project.excludes(path) for project, path in self._holding(self._content / file))

    def leaving_out(self, file: PurePosixPath, fate: str) -> Project | None:
        """A project whose contents lack the lesson, and which gives such lessons this fate."""
        holding = (project for project, _ in self._holding(self._content / file))
        return next((p for p in holding if p.unlisted == fate and file not in self._listed[id(p)]), None)

    def withholds(self, file: Path) -> bool:
        return any(project.withholds(path) for project, path in self._holding(file))

    def visibility(self, file: PurePosixPath) -> Visibility:
        """As the innermost project sets it."""
        holding = [(project, path) for project, path in self._holding(self._content / file) if project.tool]
        if not holding:
            return Visibility(tool="obsidian" if self._in_vault else "")
        project, path = holding[-1]
        return Visibility(
            tool=project.tool,
            metadata=project.metadata(path),
            profiles=project.profiles,
            solutions_hidden=project.hides_solutions,
        )

    def _holding(self, file: Path) -> Iterator[tuple[Project, str]]:
        for project in self._all:
            if file.is_relative_to(project.folder):
                yield project, file.relative_to(project.folder).as_posix()

    def _is_whole_book(self, project: Project, lessons: list[PurePosixPath]) -> bool:
        """One in a subfolder is, if the rest only tells of the repository."""
        outside = [file for file in lessons if not (self._content / file).is_relative_to(project.folder)]
        return all(map(is_about_the_repository, outside)) and not (outside and not project.contents)


def is_about_the_repository(file: PurePosixPath) -> bool:
    return len(file.parts) == 1 and file.stem.lower() in _ABOUT_THE_REPOSITORY
