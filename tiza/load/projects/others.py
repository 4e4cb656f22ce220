"""bookdown's list of files, and the folders in which nbgrader keeps students' work."""

from tiza.load.projects.project import Folder, Listed, Project, matcher
from tiza.system.yaml_data import as_table, as_texts


def read_bookdown(folder: Folder) -> Project:
    project = folder.project("bookdown")
    files = folder.yaml(folder.config.name).get("rmd_files")
    # There may be a list for each format.
    if names := as_texts(as_table(files).get("html", files)):
        project.contents = [Listed(folder.require(name)) for name in names]
        project.home, project.unlisted = folder.find("index"), "dropped"
    return project


def read_nbgrader(folder: Folder) -> Project:
    project = folder.project("")
    project.excludes = project.withholds = matcher(["submitted", "autograded", "feedback", "gradebook.db"])
    return project
