"""`SUMMARY.md`, the nested list of links that mdBook and GitBook take as their contents."""

from markdown_it import MarkdownIt

from tiza.load.projects.project import Folder, Listed, Project
from tiza.system.files import read_text


def read(folder: Folder) -> Project:
    project = folder.project("")
    tokens = MarkdownIt().parse(read_text(folder.config, folder.place))
    # The entries that are being added to, for the present part and for each list that is open.
    levels = [project.contents]
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type.endswith("list_open"):
            nested = len(levels) > 1 and levels[-1]
            levels.append(levels[-1][-1].children if nested else levels[-1])
        elif token.type.endswith("list_close"):
            levels.pop()
        elif token.type == "inline" and before and before.type == "heading_open":
            # The heading that opens the file is its own title.
            if before is not tokens[0]:
                project.contents.append(Listed(title=token.content))
                levels[0] = project.contents[-1].children
        elif token.type == "inline":
            spans = token.children or []
            targets = [str(span.attrs["href"]) for span in spans if span.type == "link_open"]
            levels[-1] += [Listed(folder.find(target.partition("#")[0])) for target in targets]
            if not targets and len(levels) > 1:
                levels[-1].append(Listed(title=token.content))
    project.excludes = lambda path: path == folder.config.name
    project.home = folder.find("index") or folder.find("readme")
    project.unlisted = "if-linked"
    return project
