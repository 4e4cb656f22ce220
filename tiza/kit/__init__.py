"""What widgets are made of: controls, plots and other parts of a view. It needs only NumPy."""

from tiza.kit.canvas import Canvas
from tiza.kit.choices import Choice, Choices, Toggle
from tiza.kit.circles import Arcs, Circles
from tiza.kit.colors import ColorScale
from tiza.kit.contours import Contours, Region
from tiza.kit.displays import Formula, Heading, Matrix, Note, Readout, Table
from tiza.kit.distributions import Density, ErrorBars, Histogram, Stems
from tiza.kit.dots import Dots, Label
from tiza.kit.fields import EditableTable, Number
from tiza.kit.figure import Marks
from tiza.kit.fills import Area, Bars, Polygon, Rects, Squares
from tiza.kit.flows import Streamlines, VectorField
from tiza.kit.formulas import read_formula
from tiza.kit.function import Function
from tiza.kit.graph import Graph
from tiza.kit.handles import Camera, Point, Points
from tiza.kit.layout import Controls, Row
from tiza.kit.lines import Arrow, Curve, Line, Rule, Segments, Steps
from tiza.kit.mark import AxisNeeds, Mark
from tiza.kit.marks3d import Arrow3D, Dots3D, Label3D, Line3D, Polygon3D, RightAngle3D, Segments3D, Surface
from tiza.kit.media import Picture, Sound
from tiza.kit.numbers import number, read_number, tex
from tiza.kit.part import Part, View
from tiza.kit.players import Moment, Player, Simulation
from tiza.kit.plot import Plot
from tiza.kit.plot3d import Plot3D
from tiza.kit.pointers import Click, Paint, Sketch
from tiza.kit.rasters import Heatmap, Image
from tiza.kit.review import Corrections, ReviewColumn, ReviewRow, TableReview
from tiza.kit.scales import Axis
from tiza.kit.seed import Seed
from tiza.kit.sliders import IntSlider, Range, Slider
from tiza.kit.state import State
from tiza.kit.task import Task, Verdict
from tiza.kit.text import T, Text, language, literal
from tiza.kit.uploads import File, TextArea, Upload
from tiza.kit.values import Values
from tiza.kit.widget import Widget, action

__all__ = [
    "Arcs",
    "Area",
    "Arrow",
    "Arrow3D",
    "Axis",
    "AxisNeeds",
    "Bars",
    "Camera",
    "Canvas",
    "Choice",
    "Choices",
    "Circles",
    "Click",
    "ColorScale",
    "Contours",
    "Controls",
    "Corrections",
    "Curve",
    "Density",
    "Dots",
    "Dots3D",
    "EditableTable",
    "ErrorBars",
    "File",
    "Formula",
    "Function",
    "Graph",
    "Heading",
    "Heatmap",
    "Histogram",
    "Image",
    "IntSlider",
    "Label",
    "Label3D",
    "Line",
    "Line3D",
    "Mark",
    "Marks",
    "Matrix",
    "Moment",
    "Note",
    "Number",
    "Paint",
    "Part",
    "Picture",
    "Player",
    "Plot",
    "Plot3D",
    "Point",
    "Points",
    "Polygon",
    "Polygon3D",
    "Range",
    "Readout",
    "Rects",
    "Region",
    "ReviewColumn",
    "ReviewRow",
    "RightAngle3D",
    "Row",
    "Rule",
    "Seed",
    "Segments",
    "Segments3D",
    "Simulation",
    "Sketch",
    "Slider",
    "Sound",
    "Squares",
    "State",
    "Stems",
    "Steps",
    "Streamlines",
    "Surface",
    "T",
    "Table",
    "TableReview",
    "Task",
    "Text",
    "TextArea",
    "Toggle",
    "Upload",
    "Values",
    "VectorField",
    "Verdict",
    "View",
    "Widget",
    "action",
    "language",
    "literal",
    "number",
    "read_formula",
    "read_number",
    "tex",
]
